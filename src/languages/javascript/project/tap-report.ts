import { byTest, MESSAGE_CHARACTERS, type ReportedTest } from "../../suite-report.ts";

const OPENING = /^( *)# Subtest: (.*)/;
const POINT = /^( *)(not )?ok \d+(?: -)? ?(.*?)(?: # (.*?))?( \{)?$/;

interface Subtest {
  name: string;
  indent: number;
  firstLine: number;
  /** Known from its first line, where its lines stand in braces. */
  status?: ReportedTest["status"];
}

/** The subtests in TAP output. A bare assertion is no test, since its text may quote a value. */
export function readTapReport(stdout: string): ReportedTest[] | null {
  if (!/^TAP version \d+$/m.test(stdout)) return null;
  const lines = stdout.split("\n");
  const open: Subtest[] = [];
  const entries: ReportedTest[] = [];
  const fullName = (): string => open.map(({ name }) => name).join(" > ");

  function begin(subtest: Subtest): void {
    open.push(subtest);
    entries.push({ name: fullName(), status: "started" });
  }
  function end(status: ReportedTest["status"], at: number): void {
    const own = lines.slice(open.at(-1)?.firstLine, at + 1);
    const fromFailure = own.slice(own.findIndex((line) => /^ *not ok /.test(line))).join("\n");
    const message = status === "fail" ? fromFailure.slice(0, MESSAGE_CHARACTERS) : undefined;
    entries.push({ name: fullName(), status, message });
    open.pop();
  }

  for (const [at, line] of lines.entries()) {
    const [opening, point, last] = [OPENING.exec(line), POINT.exec(line), open.at(-1)];
    if (opening) {
      begin({ name: opening[2] ?? "", indent: opening[1]?.length ?? 0, firstLine: at });
    } else if (point) {
      const [, { length: indent } = "", not, name = "", directive = "", brace] = point;
      const status = /^(skip|todo)/i.test(directive) ? "skipped" : not ? "fail" : "pass";
      if (brace) begin({ name, indent, firstLine: at, status });
      else if (last && !last.status && last.indent === indent) end(status, at);
    } else if (last?.status && line === `${" ".repeat(last.indent)}}`) {
      end(last.status, at);
    }
  }
  return entries.length > 0 ? byTest(entries) : null;
}
