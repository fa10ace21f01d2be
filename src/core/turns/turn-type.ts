import type { CaseState } from "../case/state.ts";
import type { Prefill } from "../prompt/prefill.ts";
import type { Unread } from "../read/replies/proposal.ts";
import type { Reply, Seat, Turn } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Change } from "../record/files.ts";

/** A reply as it arrives. The record keeps it without the change, which becomes a proposal. */
export interface Heard extends Reply {
  /** From a coding agent: how its copy differs from the code that was brought, in `bytes`. */
  change?: Change | Unread;
}

/** Facts taken from a reply, or why none could be. */
export type ReplyFacts = Fact[] | Unread;

/** One thing that a juror can be asked. Its prompt is the file of the same name in prompts/. */
export interface TurnType {
  /** It wants independent attempts. Other turns want the model's best guess. */
  varied?: true;
  /** In a project, the juror may read files and run commands. */
  usesTools?: true;
  /** What its prompt needs, beyond what every prompt has. */
  variables?(state: CaseState, seat: Seat, turn: Turn): Record<string, string>;
  prefill?(state: CaseState, turn: Turn): Prefill;
  /** Absent where the reply is only prose. */
  read?(state: CaseState, turn: Turn, reply: Heard): ReplyFacts;
}
