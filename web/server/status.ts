import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ModelStatus } from "../../src/core/api/model-status.ts";
import type { Settings } from "../../src/core/api/settings.ts";
import type { Health } from "../../src/core/api/status.ts";
import { request } from "./request.ts";

const SETTLED: ModelStatus["phase"][] = ["ready", "none"];

export function useHealth(): UseQueryResult<Health> {
  return useQuery({
    queryKey: ["health"],
    queryFn: () => request<Health>("GET", "/api/health"),
    refetchInterval: ({ state }) =>
      !state.error && state.data && SETTLED.includes(state.data.model.phase) ? 30_000 : 1500,
  });
}

export function useSettings(): UseQueryResult<Settings> {
  return useQuery({
    queryKey: ["settings"],
    queryFn: () => request<Settings>("GET", "/api/settings"),
  });
}
