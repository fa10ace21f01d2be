import { z } from "zod";
import { lastPart } from "../../../core/source/last-part.ts";
import type { RunCommand, SuiteOutcome } from "../../ecosystem.ts";
import { byTest, type ReportedTest, jsonLines, MESSAGE_CHARACTERS } from "../../suite-report.ts";

const MOST_RESTARTS = 8;

const GoEvent = z.object({
  Action: z.string(),
  Package: z.string().optional(),
  ImportPath: z.string().optional(),
  FailedBuild: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().optional(),
});
const GO_STATUSES = new Map<string, ReportedTest["status"]>([
  ["run", "started"],
  ["pass", "pass"],
  ["fail", "fail"],
  ["skip", "skipped"],
]);

interface GoReport {
  entries: ReportedTest[];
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
  const entries: ReportedTest[] = [];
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

/** A panic ends its package's tests, so the rest are run again without those that are over. */
export function withGoReport(run: RunCommand): RunCommand {
  return async (given) => {
    const once = async (options: string): Promise<SuiteOutcome & { stopped: string[] }> => {
      const command = given.command
        .replace(/(?<=\bgo test\b.*) --?failfast\b/g, "")
        .replace(/\bgo test\b/g, `$& -json${options}`);
      const { result, entries } = await run({
        ...given,
        command,
        env: { GOPROXY: "off", ...given.env },
      });
      const report = command.includes("go test -json") ? readGoReport(result.stdout) : null;
      if (!report) return { result, entries, stopped: [] };
      return { ...report, result: { ...result, stdout: report.output } };
    };
    const first = await once("");
    if (first.stopped.length === 0) return first;

    const entries = new Map(first.entries?.map((entry) => [entry.name, entry]));
    const collected = { ...first.result.collected };
    for (let last = first, more = MOST_RESTARTS; last.stopped.length > 0 && more > 0; more--) {
      const { stopped, result } = last;
      if (result.ending !== "exited") break;
      const isOpen = ({ name }: ReportedTest): boolean =>
        stopped.includes(name.split(" > ")[0] ?? "");
      const own = last.entries?.filter(isOpen) ?? [];
      const culprit = own.some(({ status }) => status === "fail") ? undefined : own.at(-1);
      const message = lastPart(`${result.stdout}\n${result.stderr}`, 2 * MESSAGE_CHARACTERS);
      if (culprit) entries.set(culprit.name, { ...culprit, status: "fail", message });
      const over = [...entries.values()].filter(
        (entry) => isOpen(entry) && entry.status !== "started",
      );
      const names = new Set(over.flatMap(({ name }) => / > (\w+)$/.exec(name)?.[1] ?? []));
      last = await once(` -skip '^(${[...names].join("|")})$$'`);
      for (const entry of last.entries?.filter(isOpen) ?? []) {
        if (!over.some(({ name }) => name === entry.name)) entries.set(entry.name, entry);
      }
      for (const [path, text] of Object.entries(last.result.collected)) {
        collected[path] = `${collected[path] ?? ""}\n${text}`;
      }
    }
    return { entries: [...entries.values()], result: { ...first.result, collected } };
  };
}
