import type { Files } from "../../record/files.ts";
import type { TestBody } from "../../record/test.ts";
import { readAssertions } from "../../source/assertions.ts";
import { outline } from "../../source/definitions.ts";
import { isDefinition } from "../../source/statement.ts";
import { ASSERTION, usageOf } from "./blocks/snippets.ts";
import { Session } from "./examples/session.ts";
import { spell, type Spelled } from "./examples/spelling.ts";
import { NAME, readChain, tokensOf } from "./examples/tokens.ts";
import type { QuotedFrame } from "./frames.ts";

const MARKED = /^> +(?:\d+ \| +)?(\S.*)/;
const OBSERVED = /^E +\+ +where (.+?) = (\w+\(.*\))$/;
const RECEIVED = /^Received: (.*)/;
const TOP_LEVEL = /^(?:<module>|<anonymous>)$/;

/** The calls into the user's code that a report shows failing, with the wrong value where it has one. */
export function quotedCalls(lines: string[], frames: QuotedFrame[], own: OwnCode): TestBody[] {
  const session = sessionOf(own);
  const calls: TestBody[] = [];
  for (const line of lines) {
    const [, value = "", source = ""] = OBSERVED.exec(line) ?? [];
    const call = source ? callIn(source, session, own) : null;
    if (call) calls.push(withValue(session.body(call), value, own));
  }
  if (calls.length > 0) return calls;

  const outer = frames.filter(
    ({ name }) => name === null || TOP_LEVEL.test(name) || /^(?:test|main$)/.test(name),
  );
  const code = (own.files[own.mainFile] ?? "").split("\n");
  const quoted = outer.map(
    ({ source, path, line }) => source || (path === own.mainFile && code[line - 1]) || "",
  );
  const received = lines.map((line) => RECEIVED.exec(line)?.[1]).find(Boolean) ?? "";
  for (const source of [...markedLines(lines), ...quoted]) {
    const call = callIn(source, session, own);
    if (call) return [withValue(session.body(call), received, own)];
  }
  return [];
}

/** The assertions that a report shows failing, where they stand alone. They say what is wanted. */
export function quotedAssertions(report: string, own: OwnCode): TestBody[] {
  const lines = report.split("\n").map((line) => line.trim());
  const inFrames = lines.filter((_, index) => /^File "|\.py:\d+: in /.test(lines[index - 1] ?? ""));
  const session = new Session(own.language, definedIn(own));
  const standsAlone = (source: string): boolean => {
    const spelled = spell(tokensOf(source), own.language);
    return spelled !== null && session.covers(spelled);
  };
  return [...new Set([...markedLines(lines), ...inFrames])]
    .filter((line) => ASSERTION.test(line))
    .slice(0, 50)
    .flatMap((line) => readAssertions(own.language, line))
    .filter(
      (body) =>
        body.form === "call" &&
        body.expected &&
        standsAlone(body.expected) &&
        standsAlone(body.call),
    );
}

function markedLines(lines: string[]): string[] {
  return lines.flatMap((line) => MARKED.exec(line)?.[1] ?? []);
}

function definedIn({ language, files, mainFile }: OwnCode): Set<string> {
  const definitions = outline(language, files[mainFile] ?? "").filter(isDefinition);
  return new Set(definitions.flatMap(({ names }) => names));
}

/** The variables that the main file gives plain values to, which its failing call may use. */
function sessionOf(own: OwnCode): Session {
  const session = new Session(own.language, definedIn(own));
  const assignment = new RegExp(`^(?:(?:const|let|var) )?(${NAME}) = (.*?);?$`, "u");
  for (const line of usageOf(own.files[own.mainFile] ?? "")
    .split("\n")
    .slice(-100)) {
    const [, name, right = ""] = assignment.exec(line) ?? [];
    const value = name ? spell(tokensOf(right), own.language) : null;
    if (name && value?.free.length === 0) session.assign(name, value);
  }
  return session;
}

function callIn(line: string, session: Session, own: OwnCode): Spelled | null {
  const head = line.slice(0, 1000);
  for (const { index } of head.matchAll(new RegExp(`(?<![\\w.$])(?:new )?${NAME}\\(`, "gu"))) {
    const chain = readChain(head, index);
    const call = chain && spell(chain.tokens, own.language);
    const [root] = call?.free ?? [];
    const isOwn =
      root !== undefined &&
      !session.has(root) &&
      call?.source.replace(/^new /, "").startsWith(`${root}(`);
    if (call && isOwn && session.covers(call)) return call;
  }
  return null;
}

function withValue(
  body: Extract<TestBody, { form: "call" }>,
  shown: string,
  { language }: OwnCode,
): TestBody {
  const value = shown ? spell(tokensOf(shown), language) : null;
  // pytest shortens a long value with an ellipsis, even inside a string.
  return value?.free.length === 0 && !shown.includes("...")
    ? { ...body, expected: value.source }
    : body;
}

/** The user's code, to which a report's paths and calls are matched. */
export interface OwnCode {
  language: string;
  mainFile: string;
  files: Files;
}
