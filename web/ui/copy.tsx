import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "./button.tsx";
import { notify } from "./toasts.ts";

/** Says whether it worked. Browsers have no clipboard on a plain-HTTP address but localhost. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notify("error", "The browser did not allow copying. Select the text and copy it yourself.");
    return false;
  }
}

interface CopyButtonProps {
  text: string;
  label: string;
  icon?: LucideIcon;
  className?: string;
}

export function CopyButton({ text, label, icon = Copy, className }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      label={copied ? "Copied" : label}
      icon={copied ? Check : icon}
      className={className}
      onClick={() => void copyText(text).then(setCopied)}
    />
  );
}

/** A link or a key, to be selected or copied. `children` are more buttons. */
export function CopyField(props: { label: string; text: string; children?: ReactNode }): ReactNode {
  const { label, text, children } = props;
  return (
    <div className="flex items-center gap-1.5">
      <input
        readOnly
        aria-label={label}
        value={text}
        onFocus={({ target }) => target.select()}
        className="h-8 min-w-0 flex-1 truncate rounded-lg bg-well px-2 font-mono text-xs"
      />
      <CopyButton text={text} label={`Copy the ${label.toLowerCase()}`} />
      {children}
    </div>
  );
}
