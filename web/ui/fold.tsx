import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Renders its contents only while open, since a long case has thousands of these. */
export function Fold(props: { label: ReactNode; children: ReactNode; open?: boolean }): ReactNode {
  const { label, children } = props;
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? props.open ?? false;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="-ml-0.5 flex min-h-6 items-center gap-1 rounded text-left text-[0.8125rem] text-muted hover:text-ink"
      >
        <ChevronRight className={open ? "size-3.5 rotate-90" : "size-3.5"} />
        {label}
      </button>
      {open && <div className="mt-1.5 space-y-2">{children}</div>}
    </div>
  );
}
