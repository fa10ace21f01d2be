import { addTests, findTest, newProposal, type NewTest } from "../case/additions.ts";
import { lacksName } from "../case/findings.ts";
import { canRunTests } from "../case/investigation.ts";
import { labelOf } from "../case/poll.ts";
import { testsIn } from "../case/reply-tests.ts";
import { asserts, testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { suiteFiles } from "../case/suite-files.ts";
import { reportOn } from "../case/suites.ts";
import { targetOf } from "../case/target.ts";
import { wordsOfUser } from "../case/user-words.ts";
import { changedPaths } from "../patch/change.ts";
import { TreeDraft } from "../patch/tree-draft.ts";
import { readChoice } from "../read/replies/choice.ts";
import { withForgottenImports } from "../read/replies/forgotten-imports.ts";
import { readHarness } from "../read/replies/harness.ts";
import { callsNamedIn } from "../read/replies/named-calls.ts";
import { whySourceRefused } from "../read/replies/package-sources.ts";
import { readProposal, type Unread } from "../read/replies/proposal.ts";
import type { Ballot, Reply, Turn } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Files } from "../record/files.ts";
import type { TestBody } from "../record/test.ts";
import { definitions } from "../source/definitions.ts";
import { showInput } from "../source/show-test.ts";

const NO_NEW_TEST = "The reply holds no new test that can be run.";

/** Facts taken from a reply, or why none could be. */
type Reading = Fact[] | Unread;

/** The facts that a juror's reply brings: itself, and whatever can be read from it. */
export function eventsFromReply(state: CaseState, turn: Turn, reply: Reply): Fact[] {
  const reading = read(state, turn, reply);
  const finished = { type: "turn.finished", turnId: turn.id, reply } as const;
  if (Array.isArray(reading)) return [finished, ...reading];
  return [{ ...finished, ...reading }, ...abstention(turn, reading.unreadable)];
}

/** A juror who gives no readable ballot abstains, and is shown to. */
export function abstention(turn: Turn, reason: string): Fact[] {
  if (!turn.poll) return [];
  const ballot = { turnId: turn.id, seat: turn.seat, pollId: turn.poll.id, choice: null, reason };
  return [{ type: "ballot.cast", ballot }];
}

function read(state: CaseState, turn: Turn, reply: Reply): Reading {
  if (reply.text.trim() === "") return { unreadable: "The reply is empty." };
  if (writesSuite(state, turn)) return readSuite(state, turn, reply);
  switch (turn.name) {
    case "harness": {
      const harness = readHarness(reply, targetOf(state));
      if ("unreadable" in harness) return harness;
      return [{ type: "harness.written", source: harness.source, turnId: turn.id }];
    }
    case "plan":
      return nameEntry(state, reply);
    case "propose":
    case "revise":
      return readCode(state, turn, reply);
    case "answer": {
      const answer = { author: turn.seat, turnId: turn.id, files: {}, text: reply.text.trim() };
      return [{ type: "proposal.made", proposal: newProposal(state, answer) }];
    }
    case "reproduce":
    case "tests":
    case "object":
      return readJurorTests(state, turn, reply);
    case "rule":
      return readBallot(turn, reply);
    case "vote":
      return state.kind.writes === "tests" ? readBallot(turn, reply) : readVote(state, turn, reply);
    case "reply":
    case "critique":
    case "explain":
      return [];
  }
}

function readCode(state: CaseState, turn: Turn, reply: Reply): Reading {
  const parent = state.proposals.get(turn.proposalId ?? "");
  const stance = /^\W*(dispute|withdraw)\b/i.exec(reply.text)?.[1]?.toLowerCase();
  if (parent && stance === "withdraw") {
    return [{ type: "proposal.withdrawn", proposalId: parent.id, turnId: turn.id }];
  }
  if (turn.testId && stance === "dispute") {
    return [{ type: "test.disputed", testId: turn.testId, turnId: turn.id }];
  }

  const draft = new TreeDraft(state).apply(parent ?? { files: {} });
  const code = readProposal(reply, { ...targetOf(state), ...draft.tree });
  if ("unreadable" in code) return code;
  const refused = whySourceRefused(draft.tree.files, code.files, wordsOfUser(state));
  if (refused) return { unreadable: refused, correctable: true };
  const written = draft.apply({ ...code, files: completed(state, code.files) }).change();
  const change = changedPaths(written).length > 0 ? written : { files: codeAsItIs(state) };
  const proposal = newProposal(state, {
    author: turn.seat,
    parent: parent?.id,
    turnId: turn.id,
    ...change,
  });
  // In an improve case a copy is a real answer, which loses: "this cannot be bettered".
  const isEmpty = changedPaths(change).length === 0 && !state.kind.needsGain;
  if (isEmpty || proposal.hash === parent?.hash) {
    return { unreadable: "The code is the same as before." };
  }
  return [...nameEntry(state, reply), { type: "proposal.made", proposal }];
}

function completed(state: CaseState, files: Files): Files {
  if (!state.strategy.samplesManyDrafts || state.opening.intake.language !== "python") return files;
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, withForgottenImports(text)]),
  );
}

/** Leaving the code alone is an answer only where the user's new examples can show that it will do. */
function codeAsItIs({ kind, opening: { intake } }: CaseState): Files {
  const testable = intake.examples.some(({ meaning }) => meaning === "wanted");
  return kind.mayNeedNoCode && testable ? intake.files : {};
}

/** The first juror to define something names it for all: a class, or else the last function. */
function nameEntry(state: CaseState, reply: Reply): Fact[] {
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

/** In a case that asks for tests, the tests are the proposals. */
export function writesSuite(state: CaseState, { name }: Turn): boolean {
  return state.kind.writes === "tests" && ["propose", "tests", "revise"].includes(name);
}

/** A revision adds to the tests of its parent that passed. */
function readSuite(state: CaseState, turn: Turn, reply: Reply): Reading {
  const parent = state.proposals.get(turn.proposalId ?? "");
  const before = parent
    ? reportOn(state, parent).passing
    : testsOfRank(state, "required").flatMap(({ body }) => (body.form === "suite" ? [] : body));
  const known = new Set([...before, ...(parent?.tests ?? [])].map((body) => JSON.stringify(body)));
  const written = testsIn(state, reply).tests.filter(
    (body) => asserts(body) && !known.has(JSON.stringify(body)),
  );
  if (written.length === 0) return { unreadable: NO_NEW_TEST };
  const tests = [...before, ...written];
  const suite = { author: turn.seat, parent: parent?.id, turnId: turn.id, tests };
  const proposal = newProposal(state, { ...suite, files: suiteFiles(state, tests) });
  return [{ type: "proposal.made", proposal }];
}

function readJurorTests(state: CaseState, turn: Turn, reply: Reply): Reading {
  const { tests: given, prose } = testsIn(state, reply);
  const tests = [...given, ...(turn.name === "object" ? inputsNamed(state, prose, given) : [])];
  if (tests.length === 0 && turn.name !== "object") return { unreadable: NO_NEW_TEST };
  // An attempt becomes a test only once it has reproduced the bug.
  if (turn.name === "reproduce") return [];

  const written = tests.map((body): NewTest => ({ origin: "juror", author: turn.seat, body }));
  const added = addTests(state, written, turn.id);
  if (!turn.proposalId) return added;
  const cited = [
    ...tests.flatMap((body) => findTest(state, body) ?? []),
    ...(added[0]?.tests ?? []),
  ];
  const objection = {
    turnId: turn.id,
    seat: turn.seat,
    proposalId: turn.proposalId,
    claim: prose,
    testIds: cited.map(({ id }) => id),
  };
  return [...added, { type: "objection.raised", objection }];
}

/** An input that a juror names is run, even where the juror wrote no test for it. */
function inputsNamed(state: CaseState, prose: string, given: TestBody[] = []): TestBody[] {
  const tested = [...given, ...[...state.tests.values()].map(({ body }) => body)].map(showInput);
  const calls = callsNamedIn(prose, state.entry.name, state.opening.intake.language);
  return calls.filter((body) => !tested.includes(showInput(body)));
}

function readVote(state: CaseState, turn: Turn, reply: Reply): Reading {
  const ballot = readBallot(turn, reply);
  if (!Array.isArray(ballot) || !canRunTests(state)) return ballot;
  const named = inputsNamed(state, reply.text);
  const tests = named.map((body): NewTest => ({ origin: "juror", author: turn.seat, body }));
  return [...ballot, ...addTests(state, tests, turn.id)];
}

function readBallot({ id: turnId, seat, poll }: Turn, reply: Reply): Reading {
  const options = new Map(poll?.options.map(({ id }, index) => [labelOf(index), id]));
  const { label, reason } = readChoice(reply.text, [...options.keys()]);
  const choice = options.get(label ?? "");
  if (!poll || choice === undefined) return { unreadable: "The reply names no one option." };

  const ballot: Ballot = { turnId, seat, pollId: poll.id, choice, reason };
  const total = [...options.keys()].reduce((sum, key) => sum + (reply.odds?.[key] ?? 0), 0);
  if (total > 0) {
    const odds = [...options].map(([key, id]) => [id, (reply.odds?.[key] ?? 0) / total] as const);
    ballot.odds = Object.fromEntries(odds);
  }
  return [{ type: "ballot.cast", ballot }];
}
