/** Logs a failure that nobody is waiting to hear of, as one line of JSON. */
export function logFailure(doing: string, error: unknown, ids: Record<string, string> = {}): void {
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  console.error(JSON.stringify({ level: "error", doing, ...ids, cause }));
}
