import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { reportFailure } from "./toasts.ts";

const LOOKS = {
  primary: "bg-bench text-paper enabled:hover:opacity-90",
  plain: "border border-edge/70 bg-card shadow-card hover:border-edge hover:bg-well",
  quiet: "text-muted hover:bg-ink/6 hover:text-ink",
  danger: "bg-fail text-paper enabled:hover:opacity-90",
};
const BASE =
  "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-lg text-[0.8125rem] font-medium whitespace-nowrap transition-colors disabled:opacity-45";

interface ButtonProps extends ComponentProps<"button"> {
  look?: keyof typeof LOOKS;
  icon?: LucideIcon;
  busy?: boolean;
}

/** For a link that should look like a button. */
export function buttonClass(look: keyof typeof LOOKS): string {
  return clsx(BASE, LOOKS[look], "px-3");
}

export function Button(props: ButtonProps): ReactNode {
  const { look = "plain", icon: Icon, busy, className, children, disabled, ...rest } = props;
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(BASE, LOOKS[look], children ? "px-3" : "w-8", className)}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button look="quiet" aria-label={label} title={label} {...rest} />;
}

/** Runs a task, is busy until it ends, and reports its failure. */
export function TaskButton({
  task,
  ...rest
}: ButtonProps & { task: () => Promise<unknown> }): ReactNode {
  const [busy, setBusy] = useState(false);
  function run(): void {
    setBusy(true);
    task()
      .catch(reportFailure)
      .finally(() => setBusy(false));
  }
  return <Button busy={busy} onClick={run} {...rest} />;
}

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle className={clsx("animate-spin", className)} />;
}
