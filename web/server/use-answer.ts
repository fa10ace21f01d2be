import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { request } from "./request.ts";
import { useSession } from "./session.ts";

/** The answer to a GET, kept under its path, and fetched again every `refreshMs` while in view. */
export function useAnswer<Answer>(
  path: string,
  { all = false, refreshMs }: { all?: boolean; refreshMs?: number } = {},
): UseQueryResult<Answer> {
  const address = all ? `${path}${path.includes("?") ? "&" : "?"}all=true` : path;
  return useQuery({
    queryKey: [path, all],
    queryFn: () => request<Answer>("GET", address),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });
}

/** True on a shared server, for one who may see and manage every owner's part of it. */
export function useIsOperator(): boolean {
  const { signInRequired, user } = useSession().data ?? {};
  return Boolean(signInRequired && user?.scopes.includes("operate"));
}
