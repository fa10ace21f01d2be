import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { AuditPage } from "../../src/core/api/access.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { request } from "../server/request.ts";
import { useIsOperator } from "../server/use-answer.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Empty } from "../ui/placeholder.tsx";

export function AuditLog(): ReactNode {
  const all = useIsOperator();
  const log = useInfiniteQuery({
    queryKey: ["audit", all],
    queryFn: ({ pageParam }) =>
      request<AuditPage>(
        "GET",
        `/api/audit?limit=25&all=${all}${pageParam && `&cursor=${pageParam}`}`,
      ),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
  });
  const entries = log.data?.pages.flatMap((page) => page.entries) ?? [];
  if (log.error) return <ErrorNotice error={log.error} />;
  if (entries.length === 0)
    return <Empty>{log.data ? "Nothing has happened yet." : "Loading…"}</Empty>;

  return (
    <>
      <ul aria-label="Entries" className="card divide-y">
        {entries.map(({ at, action, subject, actor, owner }, index) => (
          <li key={index} className="px-3 py-2 text-xs text-muted">
            <p className="flex flex-wrap items-baseline gap-x-2">
              <span className="text-[0.8125rem] font-medium text-ink first-letter:uppercase">
                {action.replaceAll(/[._]/g, " ")}
              </span>
              <code className="min-w-0">{subject}</code>
            </p>
            {moment(at)} · By {actor ?? "the server"}
            {all && !actor?.startsWith(`${owner} `) && `, for ${owner}`}
          </li>
        ))}
      </ul>
      {log.hasNextPage && (
        <Button busy={log.isFetchingNextPage} onClick={() => void log.fetchNextPage()}>
          Show older entries
        </Button>
      )}
    </>
  );
}
