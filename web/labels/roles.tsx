import { clsx } from "clsx";
import { Code, DraftingCompass, FlaskConical, Glasses, type LucideIcon, User } from "lucide-react";
import type { ReactNode } from "react";
import { seatName } from "../../src/core/present/wording.ts";
import type { Role } from "../../src/core/record/debate.ts";
import { useVoice } from "./voice.ts";

const LOOKS: Record<Role | "user", { icon: LucideIcon; colour: string }> = {
  architect: { icon: DraftingCompass, colour: "text-architect" },
  developer: { icon: Code, colour: "text-developer" },
  tester: { icon: FlaskConical, colour: "text-tester" },
  reviewer: { icon: Glasses, colour: "text-reviewer" },
  user: { icon: User, colour: "text-ink" },
};

/** A seat's id begins with its role. */
function lookOf(author: string): (typeof LOOKS)["user"] {
  return Object.entries(LOOKS).find(([role]) => author.startsWith(role))?.[1] ?? LOOKS.user;
}

export function Avatar({ author, className }: { author: string; className?: string }): ReactNode {
  const { icon: Icon, colour } = lookOf(author);
  return (
    <span
      className={clsx(
        "tint grid size-8 shrink-0 place-items-center rounded-full",
        colour,
        className,
      )}
    >
      <Icon />
    </span>
  );
}

export function AuthorName({ author }: { author: string }): ReactNode {
  const say = useVoice();
  return (
    <span className={clsx("font-semibold whitespace-nowrap", lookOf(author).colour)}>
      {author === "user" ? say("You") : seatName(author)}
    </span>
  );
}
