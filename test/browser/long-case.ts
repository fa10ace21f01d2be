import type { Page, WebSocketRoute } from "playwright-core";
import type { JuryMessage } from "../../src/core/api/socket.ts";
import { hashText } from "../../src/core/hash.ts";
import { readIntake } from "../../src/core/read/message/read-intake.ts";
import type { Reply, Seat, Turn } from "../../src/core/record/debate.ts";
import type { CaseEvent, Fact } from "../../src/core/record/event.ts";
import type { Cell } from "../../src/core/record/evidence.ts";
import type { Test } from "../../src/core/record/test.ts";
import { MEDIAN_TASK, RIGHT_MEDIAN } from "./cases.ts";

const SEATS: Seat[] = (["architect", "developer", "tester", "reviewer"] as const).flatMap(
  (role, index) =>
    Array.from({ length: [1, 7, 2, 2][index] ?? 0 }, (_, seat) => ({
      id: `${role}-${seat + 1}`,
      role,
      model: "made-up",
      small: false,
    })),
);
const REASON =
  "The task asks for the **median**, so an even count takes the mean of two values:\n\n- sort a copy\n- take `middle - 1` and `middle`";

function spoken(turn: Turn, text: string): Fact[] {
  const reply: Reply = {
    text,
    reasoning: "",
    cut: false,
    usage: { modelCalls: 1, inputTokens: 400, outputTokens: 90 },
    ms: 900,
  };
  return [
    { type: "turn.requested", turn },
    { type: "turn.finished", turnId: turn.id, reply },
  ];
}

/** A revision, two new tests, a check against every test so far, and a ruling by all twelve. */
function round(number: number, tests: Test[]): Fact[] {
  const id = `P${number}`;
  const code = `${RIGHT_MEDIAN}\n# Round ${number}\n`;
  const turn: Turn = {
    id: `revise-${number}`,
    seat: `developer-${(number % 7) + 1}`,
    name: "revise",
  };
  const parent = number > 7 ? `P${number - 7}` : undefined;
  const proposal = {
    id,
    author: turn.seat,
    parent,
    turnId: turn.id,
    files: { "solution.py": code },
    hash: hashText(code),
  };
  const added = [1, 2].map((step): Test => {
    const index = tests.length + step;
    return {
      id: `T${index}`,
      origin: "juror",
      author: "tester-1",
      body: { form: "call", call: `median([${index}, 1])`, expected: "2" },
    };
  });
  tests.push(...added);
  const cells = tests.map((test, index): [string, Cell] => {
    const value = index % 9 === number % 3 ? "3" : "2";
    return [
      test.id,
      { status: value === "2" ? "pass" : "wrong", behaviour: { value }, key: value, ms: 1 },
    ];
  });
  const evidence = { cells: Object.fromEntries(cells), ms: 40, peakMemoryMb: 12, coverage: [] };
  const testId = `T${tests.length}`;
  const poll = {
    id: `rule-${testId}`,
    options: ["2", "3"].map((key) => ({ id: key, shown: `It returns ${key}` })),
  };

  return [
    ...spoken(turn, `${REASON}\n\n\`\`\`python\n${code}\`\`\``),
    { type: "proposal.made", proposal },
    { type: "tests.added", tests: added },
    {
      type: "check.requested",
      check: { id, type: "validate", proposalIds: [id], testIds: tests.map((test) => test.id) },
    },
    { type: "check.finished", checkId: id, result: { type: "validate", evidence }, ms: 40 },
    ...SEATS.flatMap(({ id: seat }): Fact[] => {
      const turnId = `${poll.id}-${seat}`;
      const ballot = { turnId, seat, pollId: poll.id, choice: "2", reason: REASON };
      return [
        ...spoken({ id: turnId, seat, name: "rule", testId, poll }, REASON),
        { type: "ballot.cast", ballot },
      ];
    }),
    {
      type: "test.ruled",
      ruling: { testId, standing: "upheld", by: "jury", reason: "The mean of the two." },
    },
  ];
}

/** A made-up record of an open twelve-seat case, far longer than any budget allows, to load the page. */
export function longCase(length: number): CaseEvent[] {
  const budget = { calls: 2000, tokens: 1e6, seconds: 3600 };
  const intake = readIntake({ task: MEDIAN_TASK }, {});
  const facts: Fact[] = [
    {
      type: "case.opened",
      opening: {
        format: 1,
        id: "long",
        message: MEDIAN_TASK,
        intake,
        install: false,
        preset: "twelve",
        seats: SEATS,
        budget,
      },
    },
  ];
  const tests: Test[] = [];
  for (let number = 1; facts.length < length; number++) facts.push(...round(number, tests));
  return facts
    .slice(0, length)
    .map((fact, index) => ({ ...fact, seq: index + 1, at: index * 200 }));
}

/** Stands in for the server behind /cases/long. Gives a way to speak on the case's socket. */
export async function serveLongCase(
  page: Page,
  events: CaseEvent[],
): Promise<(message: JuryMessage) => void> {
  const body = JSON.stringify({ events });
  let socket: WebSocketRoute | undefined;
  await page.route("**/api/cases/long/events", (route) => route.fulfill({ body }));
  await page.routeWebSocket(/long\/socket/, (route) => {
    socket = route;
  });
  return (message) => socket?.send(JSON.stringify(message));
}
