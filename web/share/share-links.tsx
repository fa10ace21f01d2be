import { type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Share, ShareList } from "../../src/core/api/shares.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { useMay } from "../access/scopes.tsx";
import { announce, queryClient } from "../server/query-client.ts";
import { request, send } from "../server/request.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Empty } from "../ui/placeholder.tsx";

export function refreshShares(): Promise<void> {
  announce("shares");
  return queryClient.invalidateQueries({ queryKey: ["shares"] });
}

/** One case's links, or with no case all of the owner's. */
export function useShares(caseId?: string): UseQueryResult<ShareList> {
  return useQuery({
    queryKey: ["shares", caseId],
    queryFn: () =>
      request<ShareList>("GET", caseId ? `/api/cases/${caseId}/shares` : "/api/shares"),
  });
}

export function ShareLinks({ caseId }: { caseId?: string }): ReactNode {
  const { data, error } = useShares(caseId);
  if (error) return <ErrorNotice error={error} />;
  if (!data?.shares.length) return <Empty>{data ? "No links yet." : "Loading…"}</Empty>;
  return (
    <ul aria-label="Links" className="card divide-y">
      {data.shares.map((share) => (
        <ShareRow key={share.token} share={share} titled={!caseId} />
      ))}
    </ul>
  );
}

function ShareRow({ share, titled }: { share: Share; titled: boolean }): ReactNode {
  const mayWrite = useMay("write");
  const revoke = useMutation({
    mutationFn: () => send("DELETE", `/api/shares/${share.token}`),
    onSettled: refreshShares,
  });
  return (
    <li className="space-y-1 p-3">
      {titled && (
        <Link href={`/cases/${share.caseId}`} className="link block truncate font-medium">
          {share.title}
        </Link>
      )}
      <CopyField label="Link" text={share.url}>
        <Button disabled={!mayWrite} busy={revoke.isPending} onClick={() => revoke.mutate()}>
          Revoke
        </Button>
      </CopyField>
      <p className="text-xs text-muted">
        Made {moment(share.createdAt)} ·{" "}
        {share.expiresAt ? `Expires ${moment(share.expiresAt)}` : "Lasts until revoked"}
        {share.isFollowUp && ` · ${share.withEarlier ? "With" : "Without"} the earlier case`}
      </p>
      <ErrorNotice error={revoke.error} />
    </li>
  );
}
