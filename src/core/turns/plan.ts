import { lacksName } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import { targetOf } from "../case/target.ts";
import { readProposal } from "../read/replies/proposal.ts";
import type { Reply } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { definitions } from "../source/definitions.ts";
import type { TurnType } from "./turn-type.ts";

/** The architect's plan, which most developers see before they propose. */
export const plan: TurnType = {
  usesTools: true,
  read: (state, _, reply) => nameEntry(state, reply),
};

/** The first juror to define something names it for all: a class, or else the last function. */
export function nameEntry(state: CaseState, reply: Reply): Fact[] {
  const target = targetOf(state);
  const code = lacksName(state) ? readProposal(reply, target) : undefined;
  const source = code && "files" in code ? code.files[target.mainFile] : undefined;
  if (source === undefined) return [];

  const spans = definitions(target.mainFile, source);
  const tops = spans.filter(({ name }) => !/\.|^_|^main$/.test(name));
  const owner = tops.findLast(({ name }) => spans.some((span) => span.name.startsWith(`${name}.`)));
  const name = (owner ?? tops.at(-1))?.name;
  if (name === undefined) return [];
  return [
    { type: "entry.named", entry: { shape: owner ? "class" : "function", name, stub: null } },
  ];
}
