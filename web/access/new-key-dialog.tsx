import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { NewKey, Scope } from "../../src/core/api/access.ts";
import { request } from "../server/request.ts";
import { useIsOperator, useSession } from "../server/use-answer.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ExpiryField, Field } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const SCOPES: Record<Scope, string> = {
  read: "See the owner’s cases and figures",
  write: "File, steer, share and delete cases",
  manage: "Change the owner’s settings and keys",
  operate: "See the whole server, and make keys for others",
};

function makeKey(form: FormData): Promise<NewKey> {
  const scopes = form.getAll("scopes");
  if (scopes.length === 0) throw new Error("Choose at least one thing that the key may do.");
  return request("POST", "/api/keys", {
    name: form.get("name"),
    owner: form.get("owner") ?? undefined,
    scopes,
    expiresInSeconds: Number(form.get("expires")) || null,
  });
}

export function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { owner, scopes = [] } = useSession().data?.user ?? {};
  const isOperator = useIsOperator();
  const make = useMutation({ mutationFn: makeKey, gcTime: 0 });

  if (make.data) {
    const description = "Only its hash is stored, so it is never shown again.";
    return (
      <Dialog key="made" title="Copy the key now" description={description} onClose={onClose}>
        <CopyField label="Key" text={make.data.key} />
        <p className="text-[0.8125rem] text-muted">
          Sign in with it, or have a program send it as{" "}
          <code className="literal">Authorization: Bearer</code>.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog title="A new key" description="Give it no more than it needs." onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          make.mutate(new FormData(event.currentTarget));
        }}
      >
        <div className="flex gap-2">
          <Field label="Name">
            <input required name="name" maxLength={100} placeholder="My laptop" className="field" />
          </Field>
          <ExpiryField name="expires" />
        </div>
        {isOperator && (
          <Field label="Owner" hint="Whose cases it opens. A new name adds a user.">
            <input required name="owner" defaultValue={owner} className="field" />
          </Field>
        )}
        <fieldset className="space-y-1.5">
          <legend className="mb-1 text-[0.8125rem] font-medium">Scopes</legend>
          {scopes.map((scope) => (
            <label key={scope} className="flex cursor-pointer gap-2.5">
              <input
                type="checkbox"
                name="scopes"
                value={scope}
                defaultChecked={scope === "read" || scope === "write"}
                className="mt-0.5 size-4 shrink-0 accent-bench"
              />
              <span className="w-16 shrink-0 font-medium">{scope}</span>
              <span className="text-muted">{SCOPES[scope]}</span>
            </label>
          ))}
        </fieldset>
        <ErrorNotice error={make.error} />
        <Button type="submit" look="primary" className="ml-auto flex!" busy={make.isPending}>
          Create the key
        </Button>
      </form>
    </Dialog>
  );
}
