import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Mark } from "../brand/wordmark.tsx";
import { send } from "../server/request.ts";
import { cameThroughAccess, checkSession, tellOtherTabs } from "../server/session.ts";
import { useTitle } from "../shell/use-title.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

/** Stands in for whatever page was asked for, which then opens at the same address. */
export default function SignInPage(): ReactNode {
  useTitle("Sign in");
  const [key, setKey] = useState("");
  const signIn = useMutation({
    mutationFn: () => send("POST", "/api/session", { key }),
    gcTime: 0,
    onSuccess() {
      tellOtherTabs();
      return checkSession();
    },
  });
  return (
    <main className="flex flex-1 overflow-y-auto p-4">
      <form
        className="m-auto w-full max-w-sm space-y-4 pb-16"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <Mark className="mx-auto size-12" />
        <h1 className="pb-2 text-center font-serif text-4xl tracking-tight">
          Sign in to Code Jury
        </h1>
        {cameThroughAccess() && (
          <Button look="primary" className="h-9 w-full" onClick={() => location.reload()}>
            Sign in again with Cloudflare Access
          </Button>
        )}
        <Field label="Your key" hint="Whoever runs this server can make you one, under Settings.">
          <input
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the page holds nothing else
            autoFocus
            required
            type="password"
            autoComplete="current-password"
            placeholder="jury_…"
            className="field font-mono"
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
        </Field>
        <ErrorNotice error={signIn.error} />
        <Button type="submit" look="primary" className="h-9 w-full" busy={signIn.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
