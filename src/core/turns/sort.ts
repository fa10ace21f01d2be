import { proposalOf } from "../case/work.ts";
import { showProposal } from "../prompt/exhibits.ts";
import { splitReasoning } from "../read/replies/reasoning.ts";
import type { Fact } from "../record/event.ts";
import type { TurnType } from "./turn-type.ts";

const LINE = /^\W*(?:finding )?(\d+)\W+(not meant|unmeant|meant)\b[*_]*[\s.:,;–—-]*(.*)/gim;

/** Whether the change is meant to do each thing that the runs found. */
export const sort: TurnType = {
  variables: (state, seat, turn) => ({
    proposal: showProposal(state, seat, proposalOf(state, turn)),
    findings: (turn.findings ?? []).map(({ shown }, at) => `${at + 1}. ${shown}`).join("\n"),
  }),
  read(_, { id: turnId, seat, findings = [] }, reply) {
    const lines = [...splitReasoning(reply.text).text.matchAll(LINE)];
    if (lines.length === 0) return { unreadable: "The reply sorts none of the findings." };
    return findings.map(({ id: pollId }, at): Fact => {
      const [, , word, reason = ""] =
        lines.findLast(([, number]) => Number(number) === at + 1) ?? [];
      const choice =
        word === undefined ? null : word.toLowerCase() === "meant" ? "meant" : "unmeant";
      return { type: "ballot.cast", ballot: { turnId, seat, pollId, choice, reason } };
    });
  },
};
