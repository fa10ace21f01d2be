import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { AuditEntry, AuditPage } from "../../src/core/api/access.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { request } from "../server/request.ts";
import { useIsOperator } from "../server/use-answer.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Empty } from "../ui/placeholder.tsx";

function withKeyNames(text: string, keyNames: AuditEntry["keyNames"]): string {
  return text.replaceAll(/\bkey_\w+/g, (id) =>
    keyNames[id] === undefined ? id : `“${keyNames[id]}”`,
  );
}

export function AuditLog(): ReactNode {
  const [withRuns, setWithRuns] = useState(false);
  return (
    <>
      <label className="flex w-fit cursor-pointer gap-2.5 text-[0.8125rem]">
        <input
          type="checkbox"
          checked={withRuns}
          onChange={({ target }) => setWithRuns(target.checked)}
          className="mt-0.5 size-4 shrink-0 accent-bench"
        />
        Show each run of code too
      </label>
      <Entries withRuns={withRuns} />
    </>
  );
}

function Entries({ withRuns }: { withRuns: boolean }): ReactNode {
  const all = useIsOperator();
  const log = useInfiniteQuery({
    queryKey: ["audit", all, withRuns],
    queryFn: ({ pageParam }) =>
      request<AuditPage>(
        "GET",
        `/api/audit?limit=25&all=${all}&runs=${withRuns}${pageParam && `&cursor=${pageParam}`}`,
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
        {entries.map(({ at, action, subject, actor, owner, keyNames }, index) => (
          <li key={index} className="px-3 py-2 text-xs text-muted">
            <p className="flex flex-wrap items-baseline gap-x-2">
              <span className="text-[0.8125rem] font-medium text-ink first-letter:uppercase">
                {action.replaceAll(/[._]/g, " ")}
              </span>
              <span className="min-w-0 wrap-anywhere">{withKeyNames(subject, keyNames)}</span>
            </p>
            {moment(at)} · By {withKeyNames(actor ?? "the server", keyNames)}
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
