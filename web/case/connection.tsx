import { FileQuestion, RotateCw, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { isFinal } from "../server/request.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { DeadEnd, Loading } from "../ui/placeholder.tsx";

export function ConnectionLost(): ReactNode {
  return (
    <Notice tone="caution" icon={WifiOff}>
      The connection was lost. Reconnecting… Nothing will be missed.
    </Notice>
  );
}

interface UnopenedProps {
  error: Error | null;
  retry: () => Promise<unknown>;
  /** What to say when the case is not there to be had. */
  gone: ReactNode;
}

/** Stands in for a case whose record has not arrived. */
export function Unopened({ error, retry, gone }: UnopenedProps): ReactNode {
  if (!error) return <Loading>Opening the case…</Loading>;
  if (isFinal(error)) return gone;
  const again = (
    <Button icon={RotateCw} onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    <DeadEnd icon={FileQuestion} title="The case did not open" action={again}>
      {error.message}
    </DeadEnd>
  );
}
