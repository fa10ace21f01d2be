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

export function refreshHistory(): void {
  void queryClient.invalidateQueries({ queryKey: ["history"] });
}
