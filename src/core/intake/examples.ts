import type { Example } from "../record/intake.ts";
import { hasParser } from "../source/language.ts";
import { showTest } from "../source/show-test.ts";
import { calleeOf } from "./examples/arguments.ts";
import { testsIn } from "./examples/assertions.ts";
import { readDoctests } from "./examples/doctests.ts";
import { inputKey, loosened, reconciled } from "./examples/meaning.ts";
import { calledIn } from "./examples/names.ts";
import { readOperations } from "./examples/operations.ts";
import { readSamples } from "./examples/programs.ts";
import { readProse } from "./examples/prose.ts";
import { type Finding, MAX_EXAMPLES, type Setting, without, wordsOf } from "./examples/reading.ts";
import { NAME } from "./examples/tokens.ts";
import { readUnnamed } from "./examples/unnamed.ts";
import { type Block, splitMessage } from "./message/blocks.ts";
import { ASSERTION, commentaryOf, ownDefinitions, roleOf, usageOf } from "./message/snippets.ts";
import { tidy } from "./message/tidy.ts";

interface Reading {
  examples: Example[];
  /** The words that looked like examples and were left out. */
  doubts: string[];
}

const INLINE_ASSERTION = /`((?:assert\b|expect\()[^`\n]{1,500})`/g;
const TEST_FUNCTION = /#\[test\]|@Test\b|\*testing\.T\b/;
const MAX_DOUBTS = 5;

/** The examples in a text: assertions, doctests, or words such as "f(2) gives 4". */
export function readExamples(text: string, setting: Setting): Example[] {
  return examplesOf(splitMessage(tidy(text)), setting).examples;
}

/** The examples of a message, and notes on what was not taken as a test. */
export function examplesOf(
  blocks: Block[],
  setting: Setting,
): { examples: Example[]; notes: string[] } {
  const { language } = setting;
  const defined = subjectsOf(blocks, setting);
  const { said, documented, tests } = sortedForReading(blocks, language);
  const message = readText(said.join("\n").replace(INLINE_ASSERTION, ""), setting, defined);
  const documentation = readText(documented.join("\n"), { ...setting, reportsBug: false }, defined);
  const asserted = tests
    .slice(0, MAX_EXAMPLES)
    .flatMap((code) => testsIn(code, language, defined))
    .map((body): Example => ({ meaning: "wanted", body }));

  // Where the message and an old docstring speak of one call, the message is the newer word.
  const restated = new Set(message.examples.filter(isWanted).map(inputKey));
  const current = documentation.examples.filter((example) => !restated.has(inputKey(example)));
  const everything = [...said, ...documented].join("\n");
  const read = loosened([...current, ...message.examples], everything);
  const { kept, contradictory } = reconciled([...read, ...asserted]);
  const wordsFor = (example: Example): string => example.prose ?? showTest(example.body, language);
  const notes = [
    ...listed("Not taken as a test, since it could not be read with certainty", [
      ...documentation.doubts,
      ...message.doubts,
    ]),
    ...listed(
      "Not taken as a test, since another example contradicts it",
      contradictory.map(wordsFor),
    ),
    ...listed(
      "Not taken as a test, since other results may be right too",
      kept.filter(({ meaning }) => meaning === "illustrative").map(wordsFor),
    ),
  ];
  if (kept.length > MAX_EXAMPLES) notes.push(`Only the first ${MAX_EXAMPLES} examples were read.`);
  return { examples: kept.slice(0, MAX_EXAMPLES), notes };
}

/** What the user says, what their docstrings say, and the code that asserts something. */
function sortedForReading(
  blocks: Block[],
  language: string,
): Record<"said" | "documented" | "tests", string[]> {
  const said: string[] = [];
  const documented: string[] = [];
  const tests: string[] = [];
  for (const [index, { kind, text, raw }] of blocks.entries()) {
    const role = kind === "code" ? roleOf(text, language) : null;
    const asserts = hasParser(language)
      ? ASSERTION.test(text)
      : role === "tests" || TEST_FUNCTION.test(text);
    if (role && role !== "loose" && asserts) tests.push(text);
    if (role === "stub" || role === "implementation") {
      documented.push(commentaryOf(text));
      said.push(usageOf(text));
    } else if (kind === "report") {
      const answersPrompt = blocks[index - 1]?.text.split("\n").at(-1)?.startsWith(">>> ");
      if (answersPrompt || text.includes("Failed example:")) said.push(text);
    } else if (role !== "tests" && kind !== "patch") {
      said.push(raw);
      for (const [, source = ""] of text.matchAll(INLINE_ASSERTION)) tests.push(source);
    }
  }
  return { said, documented, tests };
}

function isWanted({ meaning }: Example): boolean {
  return meaning === "wanted";
}

/** Each reader takes what it knows, and the next sees only the rest. */
function readText(text: string, setting: Setting, defined: Set<string>): Reading {
  const callee = calleeOf(text, setting);
  const readers = [
    (rest: string) => readDoctests(rest, setting, defined),
    (rest: string) => (setting.entry.shape === "program" ? readSamples(rest, setting) : []),
    (rest: string) => (setting.entry.shape === "class" ? readOperations(rest, setting) : []),
    (rest: string) => readProse(rest, setting, defined),
    (rest: string) => (callee ? readUnnamed(rest, setting, callee) : []),
  ];
  const findings: Finding[] = [];
  let rest = text;
  for (const read of readers) {
    const found = read(rest);
    findings.push(...found);
    rest = without(rest, found);
  }
  findings.sort((a, b) => a.start - b.start);
  const unread = /^\W{0,8}input\W{0,3}:.*\n(?:.*\n){0,5}?\W{0,8}output\W{0,3}:.*/im.exec(rest);
  const doubts = findings
    .filter(({ doubtful }) => doubtful)
    .map(({ start }) => sentenceAt(text, start));
  if (unread && /\d/.test(unread[0])) doubts.push(wordsOf(unread[0], 0, 100));
  return { examples: findings.flatMap(({ examples }) => examples), doubts };
}

function sentenceAt(text: string, start: number): string {
  const [sentence = ""] = text.slice(start, start + 100).split(/\n|\.\s/);
  return wordsOf(sentence, 0, sentence.length);
}

/** The names that examples may call: those that the user defines or asks for. */
function subjectsOf(blocks: Block[], { entry, names = [], language }: Setting): Set<string> {
  const code = blocks.filter(({ kind }) => kind === "code").map(({ text }) => text);
  const written = [entry.stub ?? "", ...code.filter((text) => roleOf(text, language) !== "tests")]
    .flatMap((text) => ownDefinitions(text, language))
    .flatMap((definition) => definition.names);
  const subjects = new Set([...names, ...written, ...(entry.name ? [entry.name] : [])]);
  if (entry.stub !== null || written.length > 0 || names.length > 0) return subjects;

  const text = blocks.map((block) => block.text).join("\n");
  const called = calledIn(text, language);
  const mentioned = new Set(
    text.match(new RegExp(`(?<![\\p{L}\\p{N}_$.])${NAME}(?![\\p{L}\\p{N}_$(])`, "gu")),
  );
  for (const { name, hasValues } of called) {
    const isAskedFor = name.length > 1 && (mentioned.has(name) || !hasValues);
    if (!entry.name || (isAskedFor && entry.shape !== "class")) subjects.add(name);
  }
  return subjects;
}

function listed(reason: string, words: string[]): string[] {
  const notes = [...new Set(words)].map((each) => `${reason}: ${each}`);
  const more = notes.length - MAX_DOUBTS;
  return more > 0 ? [...notes.slice(0, MAX_DOUBTS), `${reason}: ${more} more.`] : notes;
}
