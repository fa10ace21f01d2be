import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { ProjectResult } from "../core/record/evidence.ts";
import { Frame } from "../core/record/intake.ts";

export const MESSAGE_CHARACTERS = 2000;

const ReportedTest = z.object({
  name: z.string(),
  /** A test whose last entry is `started` never finished. */
  status: z.enum(["started", "pass", "fail", "skipped"]),
  message: z.string().optional(),
  error: z.object({ type: z.string(), message: z.string(), frames: z.array(Frame) }).optional(),
  subtests: ProjectResult.shape.subtests,
});
export type ReportedTest = z.infer<typeof ReportedTest>;

export function jsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [schema.parse(JSON.parse(line))] : [];
    } catch {
      return [];
    }
  });
}

/** One entry a test. Tests that share a name are numbered in the order in which they ran. */
export function byTest(entries: ReportedTest[]): ReportedTest[] {
  const tests = new Map<string, ReportedTest>();
  const finished = new Map<string, number>();
  for (const entry of entries) {
    const earlier = finished.get(entry.name) ?? 0;
    const name = earlier === 0 ? entry.name : `${entry.name} #${earlier + 1}`;
    tests.set(name, { ...entry, name });
    if (entry.status !== "started") finished.set(entry.name, earlier + 1);
  }
  return [...tests.values()];
}

/** What the hooks of the test frameworks write. */
export function readHookReport(text: string): ReportedTest[] {
  return byTest(jsonLines(text, ReportedTest));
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
export function readJunitReport(xml: string): ReportedTest[] | null {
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

function junitEntry(test: z.infer<typeof TestCase>): ReportedTest {
  const name = [test.classname, test.name].filter(Boolean).join(" > ");
  const [problem] = [...test.failure, ...test.error];
  if (problem === undefined) return { name, status: "skipped" in test ? "skipped" : "pass" };
  return { name, status: "fail", message: problem.slice(0, MESSAGE_CHARACTERS) };
}
