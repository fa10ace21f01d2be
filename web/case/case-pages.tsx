import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { EventList, SharedCase } from "../../src/core/api/shares.ts";
import { request } from "../server/request.ts";
import { NarrowBar } from "../shell/shell.tsx";
import { LinkEnded, NoSuchCase, Unopened } from "./absence.tsx";

/** Fetches a record and the code that draws it together. `lazy` would fetch one after the other. */
function useOpening<Opened>(key: string, open: () => Promise<Opened>): UseQueryResult<Opened> {
  return useQuery({ queryKey: ["opening", key], queryFn: open, staleTime: Infinity, gcTime: 0 });
}

export function CasePage({ id }: { id: string }): ReactNode {
  const { data, error } = useOpening(id, () =>
    Promise.all([request<EventList>("GET", `/api/cases/${id}/events`), import("./own-case.tsx")]),
  );
  if (!data) {
    return (
      <>
        <NarrowBar />
        <Unopened error={error} gone={<NoSuchCase id={id} />} />
      </>
    );
  }
  const [{ events }, { OwnCase }] = data;
  return <OwnCase id={id} events={events} />;
}

export function SharedPage({ token }: { token: string }): ReactNode {
  const path = `/api/shares/${token}`;
  const { data, error } = useOpening(path, () =>
    Promise.all([request<SharedCase>("GET", path), import("../share/watched-case.tsx")]),
  );
  if (!data) return <Unopened error={error} gone={<LinkEnded />} />;
  const [shared, { WatchedCase }] = data;
  return <WatchedCase path={path} shared={shared} />;
}
