import { QueryClient } from "@tanstack/react-query";
import { Refusal } from "../../src/core/refusal.ts";

/** Asking again will not help. */
export function isFinal(error: unknown): boolean {
  return error instanceof Refusal && error.status < 500 && error.status !== 429;
}

// A server on this computer answers while the browser believes itself offline, so always ask.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: (count, error) => count < 2 && !isFinal(error) },
    mutations: { networkMode: "always" },
  },
});

const otherTabs = new BroadcastChannel("code-jury.changes");
otherTabs.addEventListener("message", ({ data }: MessageEvent<string>) => {
  void queryClient.invalidateQueries({ queryKey: [data] });
});

/** Has this browser's other tabs fetch again what they keep under this key. */
export function announce(key: string): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
  otherTabs.postMessage(key);
}

/** In every tab. The list of links has the cases' titles too. */
export function refreshHistory(): void {
  for (const key of ["history", "shares"]) {
    void queryClient.invalidateQueries({ queryKey: [key] });
    announce(key);
  }
}
