import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { Frame } from "../../core/record/intake.ts";
import { lastPart } from "../../core/source/last-part.ts";

const MESSAGE_CHARACTERS = 2000;

const Entry = z.object({
  name: z.string(),
  /** A test whose last entry is `started` never finished. */
  status: z.enum(["started", "pass", "fail", "skipped"]),
  message: z.string().optional(),
  error: z.object({ type: z.string(), message: z.string(), frames: z.array(Frame) }).optional(),
});
export type Entry = z.infer<typeof Entry>;

function jsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [schema.parse(JSON.parse(line))] : [];
    } catch {
      return [];
    }
  });
}

/** One entry a test. Tests that share a name are numbered in the order in which they ran. */
function byTest(entries: Entry[]): Entry[] {
  const tests = new Map<string, Entry>();
  const finished = new Map<string, number>();
  for (const entry of entries) {
    const earlier = finished.get(entry.name) ?? 0;
    const name = earlier === 0 ? entry.name : `${entry.name} #${earlier + 1}`;
    tests.set(name, { ...entry, name });
    if (entry.status !== "started") finished.set(entry.name, earlier + 1);
  }
  return [...tests.values()];
}

/** What the hooks for pytest, unittest and Node's runners write. */
export function readHookReport(text: string): Entry[] {
  return byTest(jsonLines(text, Entry));
}

const GoEvent = z.object({
  Action: z.string(),
  Package: z.string().optional(),
  ImportPath: z.string().optional(),
  FailedBuild: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().optional(),
});
const GO_STATUSES = new Map<string, Entry["status"]>([
  ["run", "started"],
  ["pass", "pass"],
  ["fail", "fail"],
  ["skip", "skipped"],
]);

export interface GoReport {
  entries: Entry[];
  /** What `go test -v` would have printed. */
  output: string;
  /** Packages whose tests ended before all had run, as they do at a panic. */
  stopped: string[];
}

/** The events of `go test -json`. */
export function readGoReport(stdout: string): GoReport | null {
  const events = jsonLines(stdout, GoEvent);
  if (events.length === 0) return null;
  const printed = new Map<string, string>();
  const packagesThatRan = new Set<string | undefined>();
  const entries: Entry[] = [];
  for (const event of events) {
    const name = [event.Package ?? event.ImportPath, event.Test].filter(Boolean).join(" > ");
    const status = GO_STATUSES.get(event.Action);
    printed.set(name, (printed.get(name) ?? "") + (event.Output ?? ""));
    if (event.Test) packagesThatRan.add(event.Package);
    const failedToStart = status === "fail" && !packagesThatRan.has(event.Package);
    if (!status || !(event.Test || failedToStart)) continue;
    const message = lastPart(printed.get(event.FailedBuild ?? name) ?? "", MESSAGE_CHARACTERS);
    entries.push(status === "fail" ? { name, status, message } : { name, status });
  }
  // The test program prints one of these words alone only when it reaches its end.
  const stopped = [...packagesThatRan].filter(
    (name): name is string => name !== undefined && !/^(PASS|FAIL)$/m.test(printed.get(name) ?? ""),
  );
  const output = events.map((event) => event.Output ?? "").join("");
  return { entries: byTest(entries), output, stopped };
}

const Problem = z.union([
  z.string(),
  z
    .object({ message: z.string().optional(), "#text": z.string().optional() })
    .transform((problem) => [problem.message, problem["#text"]].filter(Boolean).join("\n")),
]);
const TestCase = z.object({
  name: z.string(),
  classname: z.string().optional(),
  failure: z.array(Problem).default([]),
  error: z.array(Problem).default([]),
  skipped: z.unknown().optional(),
});

/** Any number of JUnit documents, one after another. Null when they hold no test. */
export function readJunitReport(xml: string): Entry[] | null {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    isArray: (tag, _path, _leaf, isAttribute) =>
      !isAttribute && ["testcase", "failure", "error"].includes(tag),
  });
  try {
    const entries = testCasesIn(parser.parse(xml)).map(junitEntry);
    return entries.length > 0 ? byTest(entries) : null;
  } catch {
    return null;
  }
}

function testCasesIn(node: unknown): z.infer<typeof TestCase>[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([tag, child]) =>
    tag === "testcase" ? z.array(TestCase).parse(child) : testCasesIn(child),
  );
}

function junitEntry(test: z.infer<typeof TestCase>): Entry {
  const name = [test.classname, test.name].filter(Boolean).join(" > ");
  const [problem] = [...test.failure, ...test.error];
  if (problem === undefined) return { name, status: "skipped" in test ? "skipped" : "pass" };
  return { name, status: "fail", message: problem.slice(0, MESSAGE_CHARACTERS) };
}
