import type { ReactNode } from "react";
import mark from "./mark.svg";

/** A jury box in which one juror stands up. */
export function Mark({ className }: { className: string }): ReactNode {
  return <img src={mark} alt="" className={className} />;
}

export function Wordmark(): ReactNode {
  return (
    <span className="flex items-center gap-2.5">
      <Mark className="size-7" />
      <span className="pt-1 font-serif text-[1.35rem] leading-none font-medium tracking-tight whitespace-nowrap">
        Code Jury
      </span>
    </span>
  );
}
