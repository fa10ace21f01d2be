import { createInterface } from "node:readline/promises";
import type { Api } from "../client/api.ts";
import { codeToShow, questionText, type Report, reportOf } from "../core/present/report.ts";
import type { Answer, CaseView } from "../core/api/cases.ts";
import type { CaseState } from "../core/case/state.ts";
import { KINDS } from "../core/kinds/kinds.ts";
import { spending } from "../core/present/quantities.ts";
import { listed } from "../core/present/text.ts";
import type { Outcome, Question } from "../core/record/verdict.ts";
import { applyCase } from "./apply.ts";
import { type Globals, headersFor, isTemporary } from "./connect.ts";
import { isLive, LiveDebate } from "./live.ts";
import { matrixLines } from "./matrix.ts";
import { listing, markdown, paint, printExactly, printJson, say, sentence } from "./screen.ts";

export const EXIT = {
  verified: 0,
  supported: 0,
  rejected: 1,
  error: 2,
  hung: 3,
  not_reproduced: 4,
  opinion: 5,
  mistrial: 6,
  unverified: 7,
  cancelled: 130,
} satisfies Record<Outcome, number> & Record<string, number>;

export interface FollowFlags extends Globals {
  apply?: boolean;
  strict?: boolean;
}

export interface FollowedCase {
  /** A case that is still being filed can already be stopped. */
  id: string | Promise<string>;
  /** The folder that `--apply` writes in. */
  root: () => string;
  /** What was already said. Without it the debate is shown from its start. */
  state?: CaseState;
  /** Ctrl-C leaves the case running. */
  onlyWatching?: boolean;
  /** Is given the case at its end, with its secrets masked. */
  deliver?: (api: Api, state: CaseState, hasPassed: boolean) => Promise<void>;
}

const { stdin, stdout, stderr } = process;

function cancelOnSignal(api: Api, filing: FollowedCase["id"]): Disposable {
  const signals = ["SIGINT", "SIGTERM"];
  const cancel = async (): Promise<unknown> => api.act(await filing, "cancel");
  const stop = (): void => void cancel().catch(() => process.exit(EXIT.cancelled));
  // Once, so that a second Ctrl-C leaves without waiting for the server.
  for (const signal of signals) process.once(signal, stop);
  return { [Symbol.dispose]: () => signals.forEach((signal) => process.off(signal, stop)) };
}

async function watch(api: Api, id: string, flags: Globals, state?: CaseState): Promise<CaseState> {
  using live = flags.quiet ? undefined : new LiveDebate(api, id, headersFor(flags));
  return await api.follow(id, { state, onEvent: (event, now) => live?.hear(event, now) });
}

function sayQuestion(question: Question, state: CaseState): void {
  stderr.write(`\n${markdown(questionText(question, 1, state), stderr)}\n`);
}

/** A number is a choice's. Where the question is about an input, anything else is the user's own answer. */
export function typedAnswer(typed: string): Answer {
  return /^[1-9]\d*$/.test(typed) ? { choice: Number(typed) - 1 } : { text: typed };
}

/** Undefined if the user leaves it for later. */
async function askUser(state: CaseState, question: Question): Promise<Answer | undefined> {
  sayQuestion(question, state);
  using prompt = createInterface({ input: stdin, output: stderr });
  const own = question.testId ? ', type your own answer, such as "it returns 4",' : ",";
  for (;;) {
    const invitation = `Choose 1 to ${question.choices.length}${own} or press Enter to decide later: `;
    const typed = (await prompt.question(invitation).catch(() => "")).trim();
    if (typed === "") return undefined;
    const answer = typedAnswer(typed);
    if ("choice" in answer ? question.choices[answer.choice] : question.testId) return answer;
  }
}

function writeReport(
  { title, summary = "", prose, passages }: Report,
  good: boolean,
  to: NodeJS.WriteStream,
): void {
  const blocks = [
    title &&
      `${paint(["bold", good ? "green" : "yellow"], title, to)}\n${sentence(summary, 0, to)}`,
    prose && markdown(prose, to),
    ...passages.map(({ heading, sentences }) =>
      [sentence(`${heading}:`, 0, to), ...sentences.map((text) => sentence(text, 4, to))].join(
        "\n  - ",
      ),
    ),
  ];
  to.write(`${blocks.filter(Boolean).join("\n\n")}\n`);
}

function present(state: CaseState, { verdict }: CaseView, flags: FollowFlags): void {
  const report = reportOf(state, verdict);
  const code = codeToShow(state, verdict);
  const good = verdict !== undefined && EXIT[verdict.outcome] === 0;
  // Words are the product where the case asked for no code.
  const isWords = state.kind.delivers === "report" || state.opening.intake.asks !== "code";
  const to = !code && isWords && !flags.json ? stdout : stderr;
  if (!flags.quiet) {
    const matrix = isLive ? matrixLines(state, stderr.columns || 80, 12) : [];
    stderr.write(matrix.length > 0 ? `\n${matrix.join("\n")}\n\n` : "\n");
  }
  if (!flags.quiet || to === stdout || !good) writeReport(report, good, to);
  if (!code || flags.json) return;
  if (!flags.quiet && stdout.isTTY) say(`\n${code.name}`, "bold");
  // What failed the user's tests must not flow on into `git apply`.
  const place = verdict?.outcome === "rejected" ? stderr : stdout;
  if (place.isTTY || place === stderr) place.write(`${listing(code.text, code.language, place)}\n`);
  else printExactly(code.text);
}

function statusOf({ status, verdict }: CaseView, { strict }: FollowFlags): number {
  if (status === "cancelled") return EXIT.cancelled;
  if (!verdict) return 0;
  return strict && verdict.outcome === "supported" ? EXIT.unverified : EXIT[verdict.outcome];
}

function sayNextStep(state: CaseState, view: CaseView, flags: FollowFlags): void {
  const { id, kind, status, verdict } = view;
  if (status === "cancelled") return say(`The case was stopped. To go on: jury resume ${id}`);
  if (verdict?.outcome === "mistrial") return say(`To try again: jury resume ${id}`);
  if (verdict?.question) {
    sayQuestion(verdict.question, state);
    const own = verdict.question.testId ? ", or your own words in its place" : "";
    return say(`To answer: jury answer ${id} NUMBER${own}`);
  }
  if (verdict?.offeredTests && !flags.quiet) {
    say(`To add the tests: jury export ${id} -f tests | git apply`);
  }
  const { delivers } = KINDS[kind];
  const hasCode = delivers === "files" || (delivers === "patch" && verdict?.patch);
  const isUsable = verdict && hasCode && statusOf(view, flags) === 0;
  if (isUsable && stdout.isTTY && !flags.apply && !flags.quiet) {
    say(`To write it to your files: jury show ${id} --apply`);
  }
}

/** Follows a case to its verdict, asking its questions where someone is there. Sets the exit status. */
export async function followCase(
  api: Api,
  followed: FollowedCase,
  flags: FollowFlags,
): Promise<void> {
  using _signals = followed.onlyWatching ? undefined : cancelOnSignal(api, followed.id);
  const id = await followed.id;
  if (!flags.quiet) say(api.pageOf(id), "dim");
  let state = await watch(api, id, flags, followed.state);
  while (state.verdict?.question && stdin.isTTY && stderr.isTTY && !flags.json) {
    const answer = await askUser(state, state.verdict.question);
    if (!answer) break;
    await api.act(id, "answer", answer);
    state = await watch(api, id, flags, state);
  }

  const view = await api.view(id);
  const status = statusOf(view, flags);
  if (flags.json) printJson({ ...view, url: api.pageOf(id) });
  if (view.status !== "cancelled") present(state, view, flags);
  if (!flags.quiet) {
    const page = isTemporary(flags) ? ["`jury serve` opens its page"] : [];
    say(`\n${[id, ...spending(state), ...page].join(" · ")}`, "dim");
  }
  sayNextStep(state, view, flags);
  process.exitCode = status;
  await followed.deliver?.(api, state, status === 0 && view.verdict !== undefined);
  if (!flags.apply) return;
  if (status !== 0 || !view.verdict)
    return say("Nothing was applied, since the code did not pass.");
  const paths = applyCase(followed.root(), state, view.verdict);
  if (!flags.quiet)
    say(
      paths.length > 0 ? `Applied to ${listed(paths)}.` : "Your files already have this code.",
      "green",
    );
}
