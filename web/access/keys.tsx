import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { KeyList, KeySummary } from "../../src/core/api/access.ts";
import { listed } from "../../src/core/present/text.ts";
import { revokedWith } from "../../src/core/api/revoked-with.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { queryClient } from "../server/query-client.ts";
import { send } from "../server/request.ts";
import { useSession } from "../server/session.ts";
import { useAnswer } from "../server/use-answer.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Empty } from "../ui/placeholder.tsx";
import { NewKeyDialog } from "./new-key-dialog.tsx";

export function Keys(): ReactNode {
  const { keyId: inUse, scopes = [] } = useSession().data?.user ?? {};
  // On a laptop too, where keys can be made for the people whom it will serve.
  const all = scopes.includes("operate");
  const { data, error } = useAnswer<KeyList>("/api/keys", { all });
  const [dialog, setDialog] = useState<KeySummary | "new">();
  function close(): void {
    setDialog(undefined);
    // The audit log has changed too.
    void queryClient.invalidateQueries();
  }
  if (error) return <ErrorNotice error={error} />;

  return (
    <>
      {!data?.keys.length && <Empty>{data ? "No keys yet." : "Loading…"}</Empty>}
      <ul aria-label="Keys" className="card divide-y empty:hidden">
        {data?.keys.map((key) => (
          <li key={key.id} className="flex items-center gap-3 p-3">
            <div className="min-w-0 flex-1">
              <p>
                <span className="font-medium">{key.name}</span>
                <span className="text-muted">
                  {all && ` · ${key.owner}`} · {key.scopes.join(", ")}
                  {key.id === inUse && " · in use here"}
                </span>
              </p>
              <p className="text-xs text-muted">
                Made {moment(key.createdAt)} ·{" "}
                {key.lastUsedAt ? `Last used ${moment(key.lastUsedAt)}` : "Never used"}
                {key.expiresAt && ` · Expires ${moment(key.expiresAt)}`}
              </p>
            </div>
            <Button aria-label={`Revoke ${key.name}`} onClick={() => setDialog(key)}>
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      <Button icon={KeyRound} onClick={() => setDialog("new")}>
        New key
      </Button>
      {dialog === "new" && <NewKeyDialog onClose={close} />}
      {typeof dialog === "object" && (
        <RevokeDialog
          revoked={dialog}
          made={data ? revokedWith(dialog.id, data.keys, inUse) : []}
          inUse={dialog.id === inUse}
          onClose={close}
        />
      )}
    </>
  );
}

function RevokeDialog(props: {
  revoked: KeySummary;
  made: KeySummary[];
  inUse: boolean;
  onClose: () => void;
}): ReactNode {
  const { revoked, made, inUse, onClose } = props;
  const revoke = useMutation({
    mutationFn: () => send("DELETE", `/api/keys/${revoked.id}`),
    onSuccess: onClose,
  });
  const who = inUse
    ? "You signed in with it, and will need another key to come back."
    : "Whatever uses it is shut out at once.";
  return (
    <Dialog
      title={`Revoke “${revoked.name}”?`}
      description={`${who} No case is lost.`}
      onClose={onClose}
    >
      {made.length > 0 && (
        <Notice tone="caution">
          It made {listed(made.map(({ name }) => `“${name}”`))} for {revoked.owner}, which will be
          revoked too.
        </Notice>
      )}
      <ErrorNotice error={revoke.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Keep it</Button>
        <Button look="danger" busy={revoke.isPending} onClick={() => revoke.mutate()}>
          Revoke
        </Button>
      </div>
    </Dialog>
  );
}
