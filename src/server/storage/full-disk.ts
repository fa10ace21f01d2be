import type { Config } from "../../config/variables.ts";
import { Refusal } from "../../core/refusal.ts";

/** With less than this to spare, a failure is put down to the disk. */
const SPARE_BYTES = 2 * 2 ** 20;

async function freeBytes({ JURY_HOST_URL, JURY_HOST_SECRET }: Config): Promise<number> {
  if (!JURY_HOST_URL) return Infinity;
  try {
    const headers = { authorization: `Bearer ${JURY_HOST_SECRET}` };
    const signal = AbortSignal.timeout(2000);
    const answer = await fetch(`${JURY_HOST_URL}/disk`, { headers, signal });
    return (await answer.json<{ freeBytes: number }>()).freeBytes;
  } catch {
    return Infinity;
  }
}

/** The refusal for a request that failed for want of room, if that is why it failed. */
export async function fullDisk(
  env: Config,
  error: Error,
  request: Request,
): Promise<Refusal | undefined> {
  // A failed upload has already given back what it took: its own size, and its files'.
  const needed = SPARE_BYTES + 2 * Number(request.headers.get("content-length"));
  if (!error.message.includes("SQLITE_FULL") && !((await freeBytes(env)) < needed))
    return undefined;
  const message =
    "The server's disk is full. Nothing stored has been harmed. Free some space and try again; open cases then go on.";
  return new Refusal("disk_full", message, 507);
}
