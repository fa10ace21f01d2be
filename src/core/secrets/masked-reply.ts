import type { CaseState } from "../case/state.ts";
import { wordsOfUser } from "../case/user-words.ts";
import { fileAt } from "../patch/paths.ts";
import { abstention, eventsFromReply, finishOf } from "../events/from-reply.ts";
import { testsIn } from "../case/reply-tests.ts";
import type { Proposal, Turn } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { showTest } from "../source/show-test.ts";
import type { Heard } from "../turns/turn-type.ts";
import { type Writing, whyMisplaced } from "./misplaced.ts";
import { PLACEHOLDER } from "./placeholder.ts";
import { unmask, unmaskBytes } from "./unmask.ts";

const REMEDY = "If the value is no secret, unmask it.";

/**
 * The facts that a reply brings to the real case. It is first read against the masked case that
 * its author saw, which shows where each placeholder would land. The reply is stored as written.
 */
export function eventsFromMaskedReply(
  real: CaseState,
  masked: CaseState,
  turn: Turn,
  reply: Heard,
): Fact[] {
  if (real.secrets.length === 0) return eventsFromReply(real, turn, reply);
  const asSeen = eventsFromReply(masked, turn, reply);
  const attempts = turn.name === "reproduce" ? testsIn(masked, reply).tests : [];
  const writings = [
    ...asSeen.flatMap((fact) => writingsIn(masked, fact)),
    ...attempts.map((body) => loose(masked, showTest(body, masked.opening.intake.language))),
  ];
  const why = writings.map((writing) => whyMisplaced(writing, real.secrets)).find(Boolean);
  if (why) {
    const unreadable = `${why} ${REMEDY}`;
    const correctable = asSeen.some(({ type }) => type === "proposal.made");
    return [{ ...finishOf(turn, reply), unreadable, correctable }, ...abstention(turn, unreadable)];
  }

  const text = writings.length > 0 ? unmask(reply.text, real.secrets) : reply.text;
  // Prose keeps its placeholders.
  const objections = asSeen.filter((fact) => fact.type === "objection.raised");
  const ballots = asSeen.filter((fact) => fact.type === "ballot.cast");
  const change =
    reply.change && "files" in reply.change
      ? unmaskBytes(reply.change, real.secrets)
      : reply.change;
  return eventsFromReply(real, turn, { ...reply, text, change }).map((fact) => {
    if (fact.type === "turn.finished") return { ...fact, ...finishOf(turn, reply) };
    if (fact.type === "ballot.cast") {
      return { ...fact, ballot: { ...fact.ballot, reason: ballots.shift()?.ballot.reason ?? "" } };
    }
    if (fact.type !== "objection.raised") return fact;
    const claim = objections.shift()?.objection.claim ?? "";
    return { ...fact, objection: { ...fact.objection, claim } };
  });
}

function writingsIn(state: CaseState, fact: Fact): Writing[] {
  if (fact.type === "proposal.made") return filesOf(state, fact.proposal);
  if (fact.type === "harness.written") return [{ ...loose(state, fact.source), where: "a stub" }];
  if (fact.type !== "tests.added") return [];
  return fact.tests.map(({ body }) => loose(state, showTest(body, state.opening.intake.language)));
}

/** Source that is run and never put among the user's files, so it may use any of their secrets. */
function loose(state: CaseState, text: string): Writing {
  const words = wordsOfUser(state);
  const elsewhere = state.secrets.map(({ placeholder }) => placeholder).join("\n");
  const files = Object.values(state.files);
  return { where: "a test", text, origins: [...files, words, elsewhere], words, isTest: true };
}

function filesOf(state: CaseState, { files, removed = [], tests }: Proposal): Writing[] {
  const words = wordsOfUser(state);
  const inFiles = new Set(
    state.secrets.flatMap(({ placeholder, paths }) => (paths.length > 0 ? placeholder : [])),
  );
  // A secret that the user gave in words alone has no file yet, and a file of tests holds theirs.
  const given = tests
    ? words
    : words.replace(PLACEHOLDER, (word) => (inFiles.has(word) ? "" : word));
  const brought = [...state.proposals.values()].filter(({ author }) => author === "user");
  return Object.entries(files).map(([path, text]) => {
    const before = fileAt(state.files, path);
    // A new file beside a removed one is a rename.
    const former = before === undefined ? removed.map((old) => fileAt(state.files, old)) : [before];
    const versions = [...former, ...brought.map((proposal) => fileAt(proposal.files, path))];
    const origins = [...versions.filter((version) => version !== undefined), given];
    return { where: path, text, before, origins, words };
  });
}
