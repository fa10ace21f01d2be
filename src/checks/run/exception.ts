import type { Behaviour } from "../../core/record/evidence.ts";
import type { Report, Thrown } from "../../languages/report.ts";
import type { PreparedWorkspace } from "./prepared-workspace.ts";

type Exception = NonNullable<Behaviour["exception"]>;

export const NETWORK_ERROR =
  /Network is unreachable|Connection refused|name resolution|Name or service not known|\b(ENETUNREACH|ECONNREFUSED|EAI_AGAIN|ENOTFOUND)\b|fetch failed/;
const OUTSIDE_FILE_ERROR =
  /(No such file|Read-only file|Permission denied|ENOENT|EROFS|EACCES).*['"](\/(?!workspace\/)|\.\.\/|~)/;
const UNDEFINED_NAME = /is not defined|undefined|is not a function/;

/** Why a test that did not time out failed to finish, whether it threw or was stopped. */
export function exceptionOf(report: Report, prepared: PreparedWorkspace): Exception | undefined {
  const stopped = (type: string, what: string, detail = ""): Exception => {
    const when = report.stage === "load" ? " while it was being loaded" : "";
    return { type, message: `${what}${when}. ${detail}`.trim(), frames: [], deliberate: false };
  };
  switch (report.ending) {
    case "memory":
      return stopped(
        "MemoryLimit",
        "The code ran out of memory",
        `The limit is ${prepared.limits.memoryMb} MB.`,
      );
    case "output":
      return stopped("OutputLimit", "The code printed too much output and was stopped");
    case "disk":
      return stopped("DiskLimit", "The code wrote too much to disk and was stopped");
    case "exit": {
      const status = `Its status was ${report.exit ?? "unknown"}.`;
      return stopped(
        "Exit",
        "The code exited early",
        `${status} ${report.stderr?.slice(-500) ?? ""}`,
      );
    }
    case "finished":
      return report.exception && thrown(report.exception, report.demoFailure);
    default:
      return undefined;
  }
}

function thrown(exception: Thrown, demoFailure: Thrown | undefined): Exception {
  const { types, message, frames, deliberate } = exception;
  const note = noteOn(exception, demoFailure);
  const noted = note ? `${message} (${note})`.trim() : message;
  return { type: types[0] ?? "Error", message: noted, frames, deliberate };
}

/** Says what the error alone does not: that the sandbox, or an earlier failure, is behind it. */
function noteOn({ types, message }: Thrown, demoFailure: Thrown | undefined): string | null {
  if (types.includes("MemoryError") || /allocation failed/.test(message)) {
    return "the code ran out of memory";
  }
  if (types.includes("SystemExit")) return "the code exited early";
  if (NETWORK_ERROR.test(message)) return "the sandbox blocks the network";
  if (OUTSIDE_FILE_ERROR.test(message)) return "the sandbox blocks files outside the workspace";
  if (!demoFailure || !UNDEFINED_NAME.test(message)) return null;
  const line = demoFailure.frames[0]?.line ?? "?";
  return `line ${line} had failed on loading, with ${demoFailure.types[0]}: ${demoFailure.message}`;
}
