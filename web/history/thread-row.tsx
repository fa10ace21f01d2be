import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation, useRoute } from "wouter";
import type { ThreadSummary } from "../../src/core/api/history.ts";
import { counted } from "../../src/core/present/text.ts";
import { useMay } from "../access/scopes.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { refreshHistory } from "../server/query-client.ts";
import { send } from "../server/request.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { StandingLabel } from "../labels/standing.tsx";
import { useThread } from "./use-thread.ts";

export function ThreadRow(props: { thread: ThreadSummary; onLeave?: () => void }): ReactNode {
  const { thread } = props;
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const mayWrite = useMay("write");
  const [, shown] = useRoute("/cases/:id");
  const shownThread = useThread(shown?.id);
  const current = thread.latestId === shown?.id || thread.id === shownThread[0]?.id;

  const options = (
    <IconButton
      label={`Options for ${thread.title}`}
      icon={Ellipsis}
      className="absolute top-2.5 right-1 opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100 pointer-coarse:opacity-100"
    />
  );
  return (
    <li className="group relative">
      <Link
        href={`/cases/${thread.latestId}`}
        onClick={props.onLeave}
        aria-current={current ? "page" : undefined}
        className={clsx(
          "block rounded-lg py-2 pr-9 pl-2.5",
          current ? "bg-card shadow-card ring-1 ring-line" : "hover:bg-ink/4",
        )}
      >
        <span className="block truncate text-[0.8125rem] font-medium">{thread.title}</span>
        <span className="mt-0.5 flex items-center gap-1.5 text-xs text-muted">
          <StandingLabel
            kind={thread.caseCount === 1 ? thread.kind : undefined}
            status={thread.status}
            outcome={thread.outcome}
          />
          {thread.caseCount > 1 && `· ${counted(thread.caseCount - 1, "follow-up")}`}
        </span>
      </Link>
      {mayWrite && (
        <Menu trigger={options}>
          <MenuItem icon={Pencil} label="Rename" onSelect={() => setDialog("rename")} />
          <MenuItem icon={Trash2} label="Delete" onSelect={() => setDialog("delete")} />
        </Menu>
      )}
      {dialog === "rename" && <RenameDialog thread={thread} onClose={close} />}
      {dialog === "delete" && <DeleteDialog thread={thread} current={current} onClose={close} />}
    </li>
  );
}

interface DialogProps {
  thread: ThreadSummary;
  onClose: () => void;
}

function RenameDialog({ thread, onClose }: DialogProps): ReactNode {
  const [title, setTitle] = useDraft(`${thread.id}.title`, { initial: thread.title });
  const rename = useMutation({
    mutationFn: () => send("PATCH", `/api/cases/${thread.id}`, { title }),
    onSuccess: () => {
      setTitle(thread.title);
      refreshHistory();
      onClose();
    },
  });
  return (
    <Dialog
      title="Rename the case"
      description="Its follow-ups and their share links show this title too."
      onClose={onClose}
    >
      <form
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate();
        }}
      >
        <Field label="Title">
          <input
            className="field"
            maxLength={200}
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
        </Field>
        <Button
          type="submit"
          look="primary"
          className="h-9"
          disabled={!title.trim()}
          busy={rename.isPending}
        >
          Rename
        </Button>
      </form>
      <ErrorNotice error={rename.error} />
    </Dialog>
  );
}

function DeleteDialog({ thread, current, onClose }: DialogProps & { current: boolean }): ReactNode {
  const [, navigate] = useLocation();
  const remove = useMutation({
    mutationFn: () => send("DELETE", `/api/cases/${thread.id}?thread=true`),
    onSuccess: () => {
      if (current) navigate("/");
      refreshHistory();
      onClose();
    },
  });
  return (
    <Dialog
      title="Delete this case?"
      description={`“${thread.title}” will be gone for good, with its follow-ups and share links.`}
      onClose={onClose}
    >
      <ErrorNotice error={remove.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Keep it</Button>
        <Button look="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
          Delete
        </Button>
      </div>
    </Dialog>
  );
}
