import { type ReactNode, useState } from "react";
import { counted } from "../../src/core/present/text.ts";
import { placeOfSecret } from "../../src/core/secrets/wording.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";

/** The case's secrets, without their values. The owner can unmask one that is no secret. */
export function MaskedList(): ReactNode {
  const { state, controls } = useViewer();
  const masked = state.secrets.filter(({ unmasked }) => !unmasked);
  if (masked.length === 0) return null;
  return (
    <Fold label={`Masked: ${counted(masked.length, "possible secret")}`}>
      <div className="space-y-1 pl-4 text-[0.8125rem] leading-6 text-muted">
        <p>
          The sandbox and the owner’s downloads get the real values. Models and links get
          placeholders.
          {controls &&
            " Unmasking shows a value to both, in this case and its follow-ups, and cannot be undone."}
        </p>
        <ShortList items={masked} first={8} className="space-y-1">
          {(secret) => (
            <div className="flex flex-wrap items-center justify-end gap-x-2">
              <span className="min-w-32 flex-1 wrap-anywhere">
                <code className="literal">{secret.placeholder}</code> {secret.name}, in{" "}
                {placeOfSecret(secret)}
              </span>
              {controls && (
                <UnmaskButton
                  placeholder={secret.placeholder}
                  unmask={() => controls.unmask(secret.placeholder)}
                />
              )}
            </div>
          )}
        </ShortList>
      </div>
    </Fold>
  );
}

/** It asks again, since links that are already out show the value at once. Cancel takes its place. */
function UnmaskButton(props: { placeholder: string; unmask: () => Promise<unknown> }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <span className="flex gap-2">
      {isAsking && (
        <TaskButton look="danger" task={props.unmask}>
          Show to all
        </TaskButton>
      )}
      <Button
        aria-label={isAsking ? undefined : `Unmask ${props.placeholder}`}
        onClick={() => setAsking(!isAsking)}
      >
        {isAsking ? "Cancel" : "Unmask"}
      </Button>
    </span>
  );
}
