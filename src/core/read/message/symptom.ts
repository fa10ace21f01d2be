import { FAILURES } from "../../../languages/syntaxes.ts";
import { knownPath } from "../../patch/paths.ts";
import type { Symptom } from "../../record/intake.ts";
import type { TestBody } from "../../record/test.ts";
import { outline } from "../../source/definitions.ts";
import type { Block } from "./blocks/block.ts";
import { splitMessage } from "./blocks/blocks.ts";
import { tidy } from "./blocks/tidy.ts";
import { type OwnCode, quotedCalls } from "./failing-calls.ts";
import { firstFailure, framesIn, isLibrary, type QuotedFrame } from "./frames.ts";

const ERROR_LINE =
  /^(?:E +|Uncaught (?:\(in promise\) )?|\[Error\] |Exception in thread ".*?" )?(?:[\w<>]+\.)*((?:[A-Z]\w*)?(?:Error|Exception|Interrupt|Iteration|Exit))(?: \[\w+\])?(?::(.*)| {3}.*)?$/;
const OWN_ERROR = /^(?:E +)?(?:\w+\.)*([A-Z]\w*)(?:: (.*))?$/;
const FAILED_ASSERTION = /^(?:E +)?(assert .*)|^(expect\(.*)/;
const ERROR_IN_WORDS = /\b((?:[A-Z][a-z]+){1,5}(?:Error|Exception))\b(?:: ([^\n`"”]{1,200}))?/g;
const WISHED = /\b(?:should|must|expect\w*|want|instead of|raise|throw|catch|except)\b[^.,;\n]*$/i;
const HANGS =
  /\b(?:hangs?|hanging|freez\w+|(?:infinite|endless) loop|(?:loops?|runs?|spins?|takes) forever|never (?:returns|ends|finishes|terminates|stops|resolves)|(?:times|timed) out|gets stuck|does(?:n['’]t| not) (?:terminate|finish))\b|KeyboardInterrupt|Exceeded timeout/i;

/** The failure that a text reports: a traceback, a test runner's output, or words. */
export function readSymptom(text: string, own: OwnCode): Symptom {
  return symptomOf(splitMessage(tidy(text)), own, []);
}

export function symptomOf(blocks: Block[], own: OwnCode, observed: TestBody[]): Symptom {
  const report = textOfKind(blocks, "report");
  const prose = textOfKind(blocks, "prose");
  const lines = firstFailure(report);
  const frames = framesIn(lines).map((frame) => ({ ...frame, path: placed(frame, own) }));
  const error = errorIn(lines) ?? errorInWords(prose);
  const calls = [...quotedCalls(lines, frames, own), ...observed];
  return {
    text: report || prose,
    error: error?.type === "KeyboardInterrupt" ? null : error,
    frames: frames.map(({ path, line, name }) => ({ path, line, name })),
    hangs: error ? error.type === "KeyboardInterrupt" : HANGS.test(`${prose}\n${report}`),
    calls: [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()],
  };
}

export function textOfKind(blocks: Block[], kind: Block["kind"]): string {
  const texts = blocks.filter((block) => block.kind === kind).map(({ text }) => text);
  return texts.join("\n").trim();
}

function placed({ path, name }: QuotedFrame, { files, mainFile, language }: OwnCode): string {
  if (isLibrary(path)) return path;
  const known = knownPath(files, path);
  if (known !== null || Object.keys(files).length !== 1) return known ?? path;
  // A lone file may have been saved under another name than it had when it failed.
  const defines = outline(language, files[mainFile] ?? "")
    .flatMap((statement) => [statement, ...statement.members])
    .some(({ names }) => names[0] === name?.split(".").at(-1));
  return defines ? mainFile : path;
}

function errorIn(lines: string[]): Symptom["error"] {
  const lastFrame = lines.findLastIndex((line) => line.startsWith('File "'));
  const rest = lines.slice(lastFrame + 1);
  for (const [index, line] of rest.entries()) {
    const [, type, message = ""] = ERROR_LINE.exec(line) ?? [];
    if (type && !line.includes("Traceback (")) return { type, message: message.trim() };
    const assertion = line.startsWith("assert") ? null : FAILED_ASSERTION.exec(line);
    if (assertion) return { type: "AssertionError", message: assertion.slice(1).join("") };
    const [own] = FAILURES.flatMap((format) => format.errorIn?.(line, rest[index + 1] ?? "") ?? []);
    if (own) return own;
  }
  const last =
    lastFrame < 0
      ? rest.find((line) => line.startsWith("E "))
      : rest.findLast((line) => OWN_ERROR.test(line));
  const [, type, message = ""] = OWN_ERROR.exec(last ?? "") ?? [];
  return type ? { type, message } : null;
}

function errorInWords(prose: string): Symptom["error"] {
  for (const { 1: type = "", 2: message = "", index } of prose.matchAll(ERROR_IN_WORDS)) {
    const lead = prose.slice(Math.max(0, index - 40), index);
    if (WISHED.test(lead.split(/\bbut\b/).at(-1) ?? "")) continue;
    return { type, message: message.split(/\.(?:\s|$)| when | on line |, /)[0]?.trim() ?? "" };
  }
  return null;
}
