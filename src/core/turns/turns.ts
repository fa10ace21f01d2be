import type { CaseState } from "../case/state.ts";
import type { TurnVariant } from "../kinds/kind.ts";
import type { Turn, TurnName } from "../record/debate.ts";
import { answer } from "./answer.ts";
import { critique } from "./critique.ts";
import { explain } from "./explain.ts";
import { harness } from "./harness.ts";
import { object } from "./object.ts";
import { plan } from "./plan.ts";
import { propose } from "./propose.ts";
import { reproduce } from "./reproduce.ts";
import { review } from "./review.ts";
import { revise } from "./revise.ts";
import { rule } from "./rule.ts";
import { sort } from "./sort.ts";
import { strengthen } from "./strengthen.ts";
import { suite } from "./suite.ts";
import { tests } from "./tests.ts";
import type { TurnType } from "./turn-type.ts";
import { vote } from "./vote.ts";

const TURNS: Record<TurnName | TurnVariant, TurnType> = {
  reply: {},
  harness,
  reproduce,
  plan,
  "plan-tests": plan,
  propose,
  tests,
  suite,
  revise,
  strengthen,
  rule,
  object,
  review,
  sort,
  answer,
  critique,
  vote,
  explain,
};

/** What a turn asks for in this kind of case. */
export function typeOfTurn(
  { kind }: CaseState,
  turn: Turn,
): TurnType & { name: TurnName | TurnVariant } {
  const name = kind.turns?.[turn.name] ?? turn.name;
  return { name, ...TURNS[name] };
}

/** The turn asks for a change to the code, and not for tests or words. */
export function writesCode(state: CaseState, turn: Turn): boolean {
  return ["propose", "revise"].includes(typeOfTurn(state, turn).name);
}
