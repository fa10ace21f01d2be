import { useQuery } from "@tanstack/react-query";
import { Link2Off } from "lucide-react";
import type { ReactNode } from "react";
import type { SharedCase } from "../../src/core/api/shares.ts";
import { moment } from "../../src/core/export/quantities.ts";
import { ConnectionLost, Unopened } from "../case/connection.tsx";
import { useLiveRecord } from "../case/use-live-record.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { request } from "../server/request.ts";
import { useTitle } from "../shell/use-title.ts";
import { DeadEnd } from "../ui/placeholder.tsx";
import { ReadOnlyCase } from "./read-only-case.tsx";

export default function SharedPage({ token }: { token: string }): ReactNode {
  const path = `/api/shares/${token}`;
  const { data, error, refetch } = useQuery({
    queryKey: ["shared", token],
    queryFn: () => request<SharedCase>("GET", path),
    staleTime: Infinity,
  });
  return (
    <main className="flex min-w-0 flex-1 flex-col">
      {data ? (
        <Watched path={path} shared={data} />
      ) : (
        <Unopened error={error} retry={refetch} gone={<LinkEnded />} />
      )}
    </main>
  );
}

function LinkEnded(): ReactNode {
  return (
    <DeadEnd icon={Link2Off} title="This link no longer works">
      It was revoked, has expired, or was copied only in part. Ask whoever sent it for a new one.
    </DeadEnd>
  );
}

function Watched({ path, shared }: { path: string; shared: SharedCase }): ReactNode {
  const { title, expiresAt } = shared;
  const { record, connection, socket } = useLiveRecord(path, shared.events);
  useTitle(connection === "gone" ? undefined : title);
  if (connection === "gone") return <LinkEnded />;
  return (
    <>
      {socket}
      <ReadOnlyCase
        record={record}
        title={title}
        caption={`Shared from Code Jury, read-only${expiresAt ? `, until ${moment(expiresAt)}` : ""}`}
        actions={<ExportMenu record={record} title={title} />}
        notice={connection === "lost" && <ConnectionLost />}
      />
    </>
  );
}
