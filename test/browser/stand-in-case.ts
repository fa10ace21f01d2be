import type { CaseEvent, Fact } from "../../src/core/record/event.ts";
import type { Evidence } from "../../src/core/record/evidence.ts";
import { longCase } from "./long-case.ts";

/** The change's context begins inside this. */
const DOCSTRING = '"""\nLoads\nall\nthe\nrows.\n"""\n';
const FILES = {
  "solution.py": `${DOCSTRING}import rows\n`,
  "rows.sql": "SELECT 1;\n",
  "run.sh": "for row in a b; do :; done\n",
  "main.go": "func main() {}\n",
  "main.rs": "fn main() {}\n",
  "Main.java": "class Main {}\n",
  "view.js": "const view = <section>{rows}</section>;\n",
};

const CELLS: Evidence["cells"] = {
  T1: { status: "pass", behaviour: {}, key: null, ms: 1, canned: ["GET https://example.com/a"] },
  T2: { status: "blocked", behaviour: {}, key: null, ms: 1 },
};

const [OPENED] = longCase(1);
if (OPENED?.type === "case.opened")
  OPENED.opening.intake.files = { "solution.py": `${DOCSTRING}pass\n` };

const FACTS: Fact[] = [
  OPENED,
  { type: "harness.written", source: 'API = "https://example.com"\n', turnId: "harness" },
  { type: "proposal.made", proposal: { id: "P1", author: "user", files: FILES, hash: "a" } },
  {
    type: "tests.added",
    tests: Object.keys(CELLS).map((id) => ({
      id,
      origin: "user",
      body: { form: "script", source: "assert rows" },
    })),
  },
  {
    type: "check.requested",
    check: { id: "check", type: "validate", proposalIds: ["P1"], testIds: Object.keys(CELLS) },
  },
  {
    type: "check.finished",
    checkId: "check",
    result: { type: "validate", evidence: { cells: CELLS, ms: 2, peakMemoryMb: 9, coverage: [] } },
    ms: 2,
  },
  {
    type: "verdict.given",
    verdict: {
      outcome: "supported",
      confidence: "low",
      confidenceReason: "The runs rest on stand-ins.",
      explanation: "",
      proposalId: "P1",
      files: FILES,
      patch: null,
      checked: [],
      unchecked: [],
      tally: [],
      dissent: [],
      rate: { before: 7, after: 0, runs: 20 },
      faked: ["`API` is invented."],
      asPasted: "    rows = load(API)\n",
    },
  },
];

/** A made-up record with every kind of stand-in, and a file in each language that is coloured. */
export const STAND_IN_CASE: CaseEvent[] = FACTS.map((fact, index) => ({
  ...fact,
  seq: index + 1,
  at: 0,
}));
