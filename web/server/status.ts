import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ModelStatus } from "../../src/core/api/model-status.ts";
import type { Settings } from "../../src/core/api/settings.ts";
import { request } from "./request.ts";

const SETTLED: ModelStatus["phase"][] = ["ready", "none"];

export function useModelStatus(): UseQueryResult<ModelStatus> {
  return useQuery({
    queryKey: ["model"],
    queryFn: async () => (await request<{ model: ModelStatus }>("GET", "/api/health")).model,
    refetchInterval: ({ state }) =>
      !state.error && state.data && SETTLED.includes(state.data.phase) ? 30_000 : 1500,
  });
}

export function useSettings(): UseQueryResult<Settings> {
  return useQuery({
    queryKey: ["settings"],
    queryFn: () => request<Settings>("GET", "/api/settings"),
  });
}
