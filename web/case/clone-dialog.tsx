import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { CaseRepository } from "../../src/core/api/projects.ts";
import { listed } from "../../src/core/present/text.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { request } from "../server/request.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Loading } from "../ui/placeholder.tsx";

export function CloneDialog({
  caseId,
  onClose,
}: {
  caseId: string;
  onClose: () => void;
}): ReactNode {
  const { data, error, isPending } = useQuery({
    queryKey: ["repository", caseId],
    queryFn: () => request<CaseRepository>("POST", `/api/cases/${caseId}/repository`, {}),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  return (
    <Dialog
      title="Clone this case"
      description="A git repository with a branch for each proposal."
      onClose={onClose}
    >
      {isPending && <Loading>Making the repository…</Loading>}
      <ErrorNotice error={error} />
      {data && (
        <>
          <CodeBlock code={`git clone '${data.cloneUrl}'`} language={null} title="In a terminal" />
          <p className="text-[0.8125rem] text-muted">
            Its branches are {listed(data.branches)}. The address lets anyone read them, until{" "}
            {moment(Date.parse(data.expiresAt))}.
          </p>
        </>
      )}
    </Dialog>
  );
}
