import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import { refreshHistory } from "../server/query-client.ts";
import { request } from "../server/request.ts";

/** Files a case and goes to it. */
export function useFileCase(
  onFiled?: () => void,
): UseMutationResult<{ id: string }, Error, CaseRequest> {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (body: CaseRequest) => request<{ id: string }>("POST", "/api/cases", body),
    onSuccess: ({ id }) => {
      onFiled?.();
      refreshHistory();
      navigate(`/cases/${id}`);
    },
  });
}
