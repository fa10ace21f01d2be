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
import { KINDS } from "../../src/core/kinds/kinds.ts";
import { outcomeTitle } from "../../src/core/present/wording.ts";
import type { CaseKind } from "../../src/core/record/intake.ts";
import type { Outcome } from "../../src/core/record/verdict.ts";
import { KIND_ICONS } from "./kinds.ts";

interface Look {
  icon: LucideIcon;
  colour: string;
}

const OUTCOME_LOOKS: Record<Outcome, Look> = {
  verified: { icon: BadgeCheck, colour: "text-pass" },
  supported: { icon: Check, colour: "text-pass" },
  hung: { icon: CircleHelp, colour: "text-brass" },
  rejected: { icon: CircleX, colour: "text-fail" },
  not_reproduced: { icon: SearchX, colour: "text-brass" },
  opinion: { icon: MessageSquareQuote, colour: "text-muted" },
  mistrial: { icon: TriangleAlert, colour: "text-fail" },
};

/** A change of behaviour, or an original that nothing beats, is news and not a failure. */
export function outcomeLook(outcome: Outcome, kind?: CaseKind): Look {
  const isNews = outcome === "rejected" && kind && KINDS[kind].keepsBehaviour;
  return isNews ? { icon: KIND_ICONS[kind], colour: "text-brass" } : OUTCOME_LOOKS[outcome];
}

interface Standing {
  kind?: CaseKind;
  status: CaseStatus;
  outcome: Outcome | null | undefined;
}

function lookOf({ kind, status, outcome }: Standing): Look & { title: string } {
  if (status === "open") return { title: "Running", icon: LoaderCircle, colour: "text-developer" };
  if (status === "cancelled") return { title: "Stopped", icon: CircleStop, colour: "text-muted" };
  if (!outcome) return { title: "Answered", icon: MessageSquare, colour: "text-muted" };
  return { title: outcomeTitle(outcome, kind), ...outcomeLook(outcome, kind) };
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
