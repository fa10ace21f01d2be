import { clsx } from "clsx";
import {
  BadgeCheck,
  Check,
  CircleHelp,
  CircleStop,
  CircleX,
  LoaderCircle,
  type LucideIcon,
  MessageSquare,
  MessageSquareQuote,
  SearchX,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CaseStatus } from "../../src/core/api/cases.ts";
import { OUTCOME_WORDS } from "../../src/core/export/wording.ts";
import type { Outcome } from "../../src/core/record/verdict.ts";

export const OUTCOME_LOOKS: Record<Outcome, { icon: LucideIcon; colour: string }> = {
  verified: { icon: BadgeCheck, colour: "text-pass" },
  supported: { icon: Check, colour: "text-pass" },
  hung: { icon: CircleHelp, colour: "text-brass" },
  rejected: { icon: CircleX, colour: "text-fail" },
  not_reproduced: { icon: SearchX, colour: "text-brass" },
  opinion: { icon: MessageSquareQuote, colour: "text-muted" },
  mistrial: { icon: TriangleAlert, colour: "text-fail" },
};

interface Standing {
  status: CaseStatus;
  outcome: Outcome | null | undefined;
}

function lookOf({ status, outcome }: Standing): {
  title: string;
  icon: LucideIcon;
  colour: string;
} {
  if (status === "open")
    return { title: "In session", icon: LoaderCircle, colour: "text-developer" };
  if (status === "cancelled") return { title: "Stopped", icon: CircleStop, colour: "text-muted" };
  if (!outcome) return { title: "Answered", icon: MessageSquare, colour: "text-muted" };
  return { title: OUTCOME_WORDS[outcome].title, ...OUTCOME_LOOKS[outcome] };
}

/** Where a case stands, as an icon and a word. */
export function StandingLabel(standing: Standing): ReactNode {
  const { title, icon: Icon, colour } = lookOf(standing);
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-1 text-xs font-medium whitespace-nowrap",
        colour,
      )}
    >
      <Icon className={clsx("size-3.5", standing.status === "open" && "animate-spin")} />
      {title}
    </span>
  );
}
