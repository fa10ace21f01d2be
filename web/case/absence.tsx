import { FileQuestion, Link2Off, RotateCw, Unplug, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { StrandedText } from "../drafts/stranded-text.tsx";
import { isFinal } from "../server/query-client.ts";
import { Button, buttonClass } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { DeadEnd, Loading } from "../ui/placeholder.tsx";

export function ConnectionLost(): ReactNode {
  return (
    <Notice tone="caution" icon={WifiOff}>
      The connection was lost. Reconnecting… Nothing will be missed.
    </Notice>
  );
}

export function StartLink(): ReactNode {
  return (
    <Link href="/" className={buttonClass("primary")}>
      Start a case
    </Link>
  );
}

export function NoSuchCase({ id }: { id: string }): ReactNode {
  const action = (
    <>
      <StrandedText name={id} about="You had typed this here." />
      <StartLink />
    </>
  );
  return (
    <DeadEnd icon={FileQuestion} title="No such case" action={action}>
      It has been deleted, or it belongs to someone else. Ask its owner for a share link.
    </DeadEnd>
  );
}

export function LinkEnded(): ReactNode {
  return (
    <DeadEnd icon={Link2Off} title="This link no longer works">
      It was revoked, has expired, or was copied only in part. Ask whoever sent it for a new one.
    </DeadEnd>
  );
}

/** Stands in for a case whose record has not arrived. `gone` is for one that never will. */
export function Unopened({ error, gone }: { error: Error | null; gone: ReactNode }): ReactNode {
  if (!error) return <Loading>Opening the case…</Loading>;
  if (isFinal(error)) return gone;
  const again = (
    <Button icon={RotateCw} onClick={() => location.reload()}>
      Try again
    </Button>
  );
  return (
    <DeadEnd icon={Unplug} title="The case did not open" action={again}>
      {error.message}
    </DeadEnd>
  );
}
