import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button.tsx";

interface DialogProps {
  title: ReactNode;
  description: ReactNode;
  onClose: () => void;
  wide?: boolean;
  /** It shows something only once, so a click beside it does not close it. */
  stays?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, onClose, wide, stays, children } = props;
  // Radix returns focus only to its own trigger, and these dialogs are opened from anywhere.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 animate-appear bg-shade/45" />
        <Radix.Content
          onInteractOutside={(event) => stays && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx(
            "fixed inset-x-0 bottom-0 z-40 mx-auto flex max-h-[92dvh] animate-appear flex-col rounded-t-2xl border bg-paper shadow-float outline-none",
            "sm:inset-x-6 sm:top-[7dvh] sm:bottom-auto sm:max-h-[86dvh] sm:rounded-2xl",
            wide ? "max-w-6xl" : "max-w-xl",
          )}
        >
          <div className="py-4 pr-14 pl-5">
            <Radix.Title className="font-serif text-2xl leading-tight">{title}</Radix.Title>
            <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
          </div>
          <div className="relative min-h-0 space-y-4 overflow-y-auto px-5 pt-1 pb-5">
            {children}
          </div>
          <IconButton label="Close" icon={X} onClick={onClose} className="absolute top-4 right-4" />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
