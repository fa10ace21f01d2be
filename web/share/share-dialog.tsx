import { useMutation } from "@tanstack/react-query";
import { ArrowLeft, Eye, FileCode, Laptop, Link2 } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import type { Share } from "../../src/core/api/shares.ts";
import { recordToShow } from "../../src/core/present/abridged.ts";
import { whatIsShown } from "../../src/core/present/shown.ts";
import { saveHtml } from "../export/save-export.ts";
import { request } from "../server/request.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { copyText } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ExpiryField } from "../ui/field.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { notify } from "../ui/toasts.ts";
import { CaseRecord } from "../viewer/case-record.ts";
import { ReadOnlyCase } from "./read-only-case.tsx";
import { refreshShares, ShareLinks, useShares } from "./share-links.tsx";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

interface ShareDialogProps {
  record: CaseRecord;
  title: string;
  onClose: () => void;
}

export function ShareDialog({ record, title, onClose }: ShareDialogProps): ReactNode {
  const { state } = useSyncExternalStore(record.subscribe, record.snapshot);
  const { id: caseId, parentId } = state.opening;
  const isFollowUp = parentId !== undefined;
  const [withEarlier, setWithEarlier] = useState(false);
  const shown =
    isFollowUp && !withEarlier ? new CaseRecord(recordToShow(record.events, false)) : record;
  const [seconds, setSeconds] = useState(0);
  const [previewing, setPreviewing] = useState(false);
  const localOnly =
    useShares(caseId).data?.shares[0]?.localOnly ?? LOOPBACK.includes(location.hostname);
  const create = useMutation({
    mutationFn: () =>
      request<Share>("POST", `/api/cases/${caseId}/shares`, {
        expiresInSeconds: seconds || null,
        withEarlier,
      }),
    async onSuccess({ url }) {
      if (await copyText(url)) notify("success", "Link copied.");
      await refreshShares();
    },
  });

  if (previewing) {
    return (
      <Dialog
        wide
        title="What a viewer sees"
        description="All of this, and nothing else of yours."
        onClose={onClose}
      >
        <Button icon={ArrowLeft} onClick={() => setPreviewing(false)}>
          Back to sharing
        </Button>
        <div className="flex h-[62dvh] flex-col overflow-hidden rounded-xl border">
          <ReadOnlyCase record={shown} title={title} caption="Shared from Code Jury, read-only" />
        </div>
      </Dialog>
    );
  }

  const exportInstead = (
    <TaskButton icon={FileCode} task={() => saveHtml(shown.events, title)}>
      Export HTML
    </TaskButton>
  );
  return (
    <Dialog
      title="Share this case"
      description={`A link works live, needs no account and can start nothing. It shows ${whatIsShown(isFollowUp, withEarlier)}.`}
      onClose={onClose}
    >
      {isFollowUp && (
        <label className="flex w-fit cursor-pointer gap-2.5 font-medium">
          <input
            type="checkbox"
            checked={withEarlier}
            onChange={({ target }) => setWithEarlier(target.checked)}
            className="mt-0.5 size-4 shrink-0 accent-bench"
          />
          Include the earlier case
        </label>
      )}
      <div className="flex flex-wrap items-end gap-2 *:first:basis-32">
        <ExpiryField value={seconds} onChange={({ target }) => setSeconds(Number(target.value))} />
        <div className="flex gap-2">
          <Button className="h-9" icon={Eye} onClick={() => setPreviewing(true)}>
            Preview
          </Button>
          <Button
            className="h-9"
            look="primary"
            icon={Link2}
            busy={create.isPending}
            onClick={() => create.mutate()}
          >
            Create a link
          </Button>
        </div>
      </div>
      <ErrorNotice error={create.error} />
      <ShareLinks caseId={caseId} />
      {localOnly && (
        <Notice tone="caution" icon={Laptop} action={exportInstead}>
          Code Jury is running on this computer, so its links reach nobody else. To show someone,
          send the case as one file.
        </Notice>
      )}
    </Dialog>
  );
}
