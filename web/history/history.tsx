import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ThreadPage } from "../../src/core/api/history.ts";
import { request } from "../server/request.ts";
import { Button } from "../ui/button.tsx";
import { ThreadRow } from "./thread-row.tsx";

function fetchPage(words: string, cursor: string): Promise<ThreadPage> {
  const query = new URLSearchParams();
  if (words) query.set("q", words);
  if (cursor) query.set("cursor", cursor);
  return request("GET", `/api/threads?${query.toString()}`);
}

function anyOpen(pages: ThreadPage[] = []): boolean {
  return pages.some((page) => page.threads.some((thread) => thread.status === "open"));
}

export function History({ onLeave }: { onLeave?: () => void }): ReactNode {
  const [search, setSearch] = useState("");
  const words = search.trim();
  const history = useInfiniteQuery({
    queryKey: ["history", "threads", words],
    queryFn: ({ pageParam }) => fetchPage(words, pageParam),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    // The command and other browsers file cases too, and send no word.
    refetchInterval: ({ state }) => (state.error || anyOpen(state.data?.pages) ? 2500 : 15_000),
  });
  const threads = history.data?.pages.flatMap((page) => page.threads) ?? [];

  function emptyText(): string {
    if (history.isError) return "The history could not be loaded. Trying again…";
    if (history.isPending) return "Loading…";
    return words ? `No case mentions “${words}”.` : "Your cases will be kept here.";
  }

  return (
    <>
      <div className="relative">
        <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
        <input
          type="search"
          aria-label="Search cases"
          placeholder="Search cases"
          maxLength={200}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          className="h-8 w-full rounded-lg pr-2 pl-8.5 text-[0.8125rem] hover:bg-ink/5 focus:bg-card"
        />
      </div>
      <div className="relative -mx-1 min-h-0 flex-1 overflow-y-auto p-1">
        {threads.length === 0 && (
          <output className="block px-2.5 py-2 text-[0.8125rem] text-muted">{emptyText()}</output>
        )}
        <ul className="space-y-0.5">
          {threads.map((thread) => (
            <ThreadRow key={thread.id} thread={thread} onLeave={onLeave} />
          ))}
        </ul>
        {history.hasNextPage && (
          <Button
            look="quiet"
            busy={history.isFetchingNextPage}
            onClick={() => void history.fetchNextPage()}
          >
            Show older cases
          </Button>
        )}
      </div>
    </>
  );
}
