import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { NewKey, Scope } from "../../src/core/api/access.ts";
import { whoseKey } from "../../src/core/present/key-holder.ts";
import { useChoice, useDraft } from "../drafts/use-draft.ts";
import { request } from "../server/request.ts";
import { useSession } from "../server/session.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ExpiryField, Field } from "../ui/field.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Segments } from "../ui/segments.tsx";

const SCOPES: Record<Scope, string> = {
  read: "See the owner’s cases and figures",
  write: "File, steer, share and delete cases",
  manage: "Change the owner’s settings and keys",
  operate: "See the whole server, and make keys for others",
};

const HOLDERS = {
  new: { label: "A new person" },
  me: { label: "Me" },
  named: { label: "Someone by name" },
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
  const addsPeople = scopes.includes("operate");
  const [chosen = "new", setChosen] = useChoice<keyof typeof HOLDERS>("key.holder");
  const holder = addsPeople ? chosen : "me";
  const [name, setName] = useDraft("key.name");
  const [named, setNamed] = useDraft("key.owner");
  const make = useMutation({
    mutationFn: makeKey,
    gcTime: 0,
    onSuccess() {
      setName("");
      setNamed("");
      setChosen(undefined);
    },
  });

  if (make.data) {
    const description = "Only its hash is stored, so it is never shown again.";
    return (
      <Dialog key="made" stays title="Copy the key now" description={description} onClose={onClose}>
        <CopyField label="Key" text={make.data.key} />
        <Notice tone={make.data.isNewOwner ? "info" : "caution"}>
          {whoseKey(make.data, owner)}
        </Notice>
        <p className="text-[0.8125rem] text-muted">
          Sign in with it, or have a program send it as{" "}
          <code className="literal">Authorization: Bearer</code>.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={addsPeople ? "A new key" : "Another key for you"}
      description="Give it no more than it needs."
      onClose={onClose}
    >
      <form
        autoComplete="off"
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          make.mutate(new FormData(event.currentTarget));
        }}
      >
        {addsPeople && (
          <div className="flex">
            <Segments label="Whose key" choices={HOLDERS} value={holder} onChange={setChosen} />
          </div>
        )}
        {holder === "me" && (
          <Notice tone="caution">
            It signs in as you, and opens your cases.
            {!addsPeople && " To add a person, ask whoever runs this server."}
            <input type="hidden" name="owner" value={owner} />
          </Notice>
        )}
        <div className="flex gap-2">
          <Field label="Name">
            <input
              required
              name="name"
              maxLength={100}
              placeholder={holder === "new" ? "Ana" : "Laptop"}
              className="field"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          </Field>
          <ExpiryField name="expires" />
        </div>
        {holder === "named" && (
          <Field label="Owner" hint="Whose cases it opens. A new name adds a user.">
            <input
              required
              name="owner"
              className="field"
              value={named}
              onChange={({ target }) => setNamed(target.value)}
            />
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
                defaultChecked={scope !== "operate"}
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
