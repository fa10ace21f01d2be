import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button.tsx";

/** Says whether it worked. Browsers have no clipboard on a plain-HTTP address but localhost. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    toast.error("The browser did not allow copying. Select the text and copy it yourself.");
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
