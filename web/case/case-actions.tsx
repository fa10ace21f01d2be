import { GitBranch, Share2, Square } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { useMay } from "../access/scopes.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { send } from "../server/request.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { MenuItem } from "../ui/menu.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import type { CaseRecord } from "../viewer/case-record.ts";

const ShareDialog = onDemand(async () => (await import("../share/share-dialog.tsx")).ShareDialog);
const CloneDialog = onDemand(async () => (await import("./clone-dialog.tsx")).CloneDialog);

/** The owner's buttons in a case's header. */
export function CaseActions({ record, title }: { record: CaseRecord; title: string }): ReactNode {
  const { status, opening, proposals } = useSyncExternalStore(
    record.subscribe,
    record.snapshot,
  ).state;
  const [dialog, setDialog] = useState<"share" | "clone">();
  const mayWrite = useMay("write");
  const close = (): void => setDialog(undefined);
  return (
    <>
      {status === "open" && mayWrite && (
        <TaskButton
          icon={Square}
          className="*:first:size-3 *:first:fill-current"
          task={() => send("POST", `/api/cases/${opening.id}/cancel`, {})}
        >
          Stop
        </TaskButton>
      )}
      <ExportMenu record={record} title={title} owned>
        {proposals.size > 0 && (
          <MenuItem icon={GitBranch} label="Clone with git" onSelect={() => setDialog("clone")} />
        )}
      </ExportMenu>
      <Button
        icon={Share2}
        disabled={!mayWrite}
        onClick={() => setDialog("share")}
        className="max-sm:px-2"
      >
        <span className="max-sm:sr-only">Share</span>
      </Button>
      {dialog === "share" && <ShareDialog record={record} title={title} onClose={close} />}
      {dialog === "clone" && <CloneDialog caseId={opening.id} onClose={close} />}
    </>
  );
}
