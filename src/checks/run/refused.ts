import type { CommandResult } from "../../sandbox/contract.ts";

const REFUSED = "The sandbox refused the code something";

/** EACCES and EPERM in the words of each runtime. Code that raises such an error itself gives no number. */
const SYSTEM_REFUSAL =
  /\[Errno (?:1|13)\]|\bE(?:ACCES|PERM)\b|(?:os|system) error (?:1|13)\b|\b(?:socket|bind|open|mkdir)\b.{0,200}: (?:permission denied|operation not permitted)|(?:SocketException: |\()(?:Permission denied|Operation not permitted)|nio\.file\.AccessDeniedException|out of pty devices/;

/** Why a failure says nothing of the code: the sandbox withholds what an ordinary machine allows. */
export function refusalIn(failure: string, { withholds }: CommandResult): string | undefined {
  if (!withholds) return undefined;
  const line = failure.split("\n").findLast((each) => SYSTEM_REFUSAL.test(each));
  if (line === undefined) return undefined;
  return `${REFUSED} (${line.replace(/^E? +/, "").slice(0, 160)}). ${withholds}`;
}

/** Whether a project's test was stopped in that way. */
export function isRefused({ status, message }: { status: string; message?: string }): boolean {
  return status === "skipped" && (message?.startsWith(REFUSED) ?? false);
}
