import { skipToken, useQuery } from "@tanstack/react-query";
import type { CaseSummary, Thread } from "../../src/core/api/history.ts";
import { request } from "../server/request.ts";

/** The cases of the thread that holds this one, oldest first. Empty until they are known. */
export function useThread(caseId: string | undefined): CaseSummary[] {
  const thread = useQuery({
    queryKey: ["history", "thread", caseId],
    queryFn: caseId ? () => request<Thread>("GET", `/api/cases/${caseId}/thread`) : skipToken,
    staleTime: 5000,
  });
  return thread.data?.cases ?? [];
}
