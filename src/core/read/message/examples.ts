import { isAnalysed, syntaxOf } from "../../../languages/syntaxes.ts";
import type { Example } from "../../record/intake.ts";
import type { TestBody } from "../../record/test.ts";
import { outline, parses } from "../../source/definitions.ts";
import { handlingOf } from "../../source/call-handling.ts";
import { dedent, trimLines } from "../../source/lines.ts";
import { exampleSource, showTest } from "../../source/show-test.ts";
import { calleeOf } from "./examples/arguments.ts";
import { checksAnything, givenTests, testsBesideCode, testsIn } from "./examples/assertions.ts";
import { readDoctests } from "./examples/doctests.ts";
import { inSentences } from "./examples/layouts.ts";
import { claimKey, inputKey, loosened, reconciled } from "./examples/meaning.ts";
import { calledIn } from "./examples/names.ts";
import { readOperations } from "./examples/operations.ts";
import { readSamples } from "./examples/programs.ts";
import { readProse } from "./examples/prose.ts";
import {
  type ExamplesFound,
  MAX_EXAMPLES,
  type ReadExample,
  type Setting,
  without,
  wordsOf,
} from "./examples/reading.ts";
import { NAME } from "./examples/tokens.ts";
import { readUnnamed } from "./examples/unnamed.ts";
import { splitMessage } from "./blocks/blocks.ts";
import type { Block } from "./blocks/block.ts";
import { commentaryOf, ownDefinitions, roleAmong, usageOf } from "./blocks/snippets.ts";
import { tidy, withPlainLineEnds } from "./blocks/tidy.ts";

interface Reading {
  examples: ReadExample[];
  /** The words that looked like examples and were left out. */
  doubts: string[];
}

const INLINE_ASSERTION = /`((?:assert\b|expect\()[^`\n]{1,500})`/g;
const MAX_DOUBTS = 5;

/** A test that the user adds to a case: source, which runs as it is, or words such as "f(2) gives 4". */
export function readExamples(text: string, setting: Setting): Example[] {
  const { language } = setting;
  const source = trimLines(dedent(withPlainLineEnds(text)));
  const isSource =
    isAnalysed(language) &&
    parses(language, source) &&
    checksAnything(source, language, new Set([setting.entry.name ?? ""]));
  if (!isSource) return examplesOf(splitMessage(tidy(text)), setting).examples;
  return givenTests(source, language).map(wanted);
}

/** The examples of a message, and notes on what was not taken as a test. */
export function examplesOf(
  blocks: Block[],
  setting: Setting,
): { examples: Example[]; notes: string[] } {
  const { language } = setting;
  const defined = subjectsOf([...(setting.answer ?? []), ...blocks], setting);
  const { said, documented, tests, loose } = sortedForReading(blocks, setting, defined);
  const { text: words, unread } = inSentences(said.join("\n").replace(INLINE_ASSERTION, ""));
  const message = readText(words, setting, defined);
  const documentation = readText(
    documented.join("\n"),
    { ...setting, reportsBug: false, code: [] },
    defined,
  );
  const written = tests.map((test) => ({
    code: test.code,
    bodies: test.isBesideCode
      ? testsBesideCode(test.code, language, test.path ?? setting.paths?.[0])
      : testsIn(test.code, { language, defined, paths: setting.paths }),
  }));
  const asserted = written
    .flatMap(({ bodies }) => (bodies === "unreadable" ? [] : bodies))
    .map(wanted);
  const unreadable = written.filter(({ bodies }) => bodies === "unreadable");

  // Where the message and an old docstring speak of one call, the message is the newer word.
  const everything = [...said, ...documented].join("\n");
  const restated = message.examples.flatMap((example) => example.parts ?? example).filter(isWanted);
  const isRestated = (example: Example): boolean =>
    restated.some((each) => inputKey(each) === inputKey(example));
  const isOverruled = (example: Example): boolean =>
    isRestated(example) && !restated.some((each) => claimKey(each) === claimKey(example));
  const isLoose = (parts: Example[]): boolean =>
    setting.entry.stub !== null && !loosened(parts, everything).every(isWanted);
  const current = documentation.examples.flatMap(({ parts, ...example }) => {
    const stands = parts && !parts.some(isOverruled) && !isLoose(parts);
    return stands ? example : (parts ?? [example]).filter((each) => !isRestated(each));
  });
  const overruled = documentation.examples
    .flatMap((example) => example.parts ?? example)
    .filter(isOverruled);
  const spoken = message.examples.map(({ meaning, body, prose }) => ({ meaning, body, prose }));
  const read = loosened([...current, ...spoken], everything);
  const { kept, contradictory } = reconciled([...read, ...asserted]);
  const wordsFor = (example: Example): string => example.prose ?? showTest(example.body, language);
  const notes = [
    ...listed("Not taken as a test, since it could not be read with certainty", [
      ...documentation.doubts,
      ...message.doubts,
      ...unread,
    ]),
    ...listed(
      `Not taken as a test, since it is not valid ${syntaxOf(language).phrases.name}`,
      unreadable.map(({ code }) => wordsOf(code, 0, 100)),
    ),
    ...listed(
      "Not taken as a test, since the message asks for another result",
      overruled.map(wordsFor),
    ),
    ...listed(
      "Read as an example in words, since doctest could not run it as it is",
      kept.flatMap(({ meaning, prose }) =>
        meaning === "wanted" && syntaxOf(language).spelling.doctest && prose?.startsWith(">>>")
          ? prose
          : [],
      ),
    ),
    ...listed(
      "Not taken as a test, since another example contradicts it",
      contradictory.map(wordsFor),
    ),
    ...listed(
      "Not taken as a test, since other results may be right too",
      kept.filter(({ meaning }) => meaning === "illustrative").map(wordsFor),
    ),
  ];
  if (!kept.some(isWanted)) {
    const demos = loose.filter((code) =>
      calledIn(code, language).some(({ name }) => defined.has(name)),
    );
    const words = demos.map((code) => wordsOf(code, 0, 100));
    notes.push(...listed("Not taken as a test, since it asserts nothing", words));
  }
  if (kept.length > MAX_EXAMPLES) notes.push(`Only the first ${MAX_EXAMPLES} examples were read.`);
  const examples = kept.slice(0, MAX_EXAMPLES).map((example) => withSource(example, setting));
  return { examples, notes };
}

export function wanted(body: TestBody): Example {
  return { meaning: "wanted", body };
}

/** An example in words is written out as the source that will run. */
function withSource(example: Example, { language, code = [], words, entry }: Setting): Example {
  const { meaning, body } = example;
  if (meaning !== "wanted" || body.form !== "call" || body.source || !isAnalysed(language))
    return example;
  const handling = handlingOf(language, body.call, [entry.stub ?? "", ...code], words);
  return { ...example, body: { ...body, source: exampleSource(body, language, handling) } };
}

interface TestBlock {
  code: string;
  isBesideCode?: boolean;
  path?: string;
}

/** What the user says, what their docstrings say, and the code that asserts something. */
function sortedForReading(
  blocks: Block[],
  { language, answer = [] }: Setting,
  defined: Set<string>,
): { said: string[]; documented: string[]; tests: TestBlock[]; loose: string[] } {
  const { testFunction } = syntaxOf(language);
  const said: string[] = [];
  const documented: string[] = [];
  const tests: TestBlock[] = [];
  const loose: string[] = [];
  const all = [...answer, ...blocks];
  for (const { text, path } of answer) {
    if (text.includes(">>> ")) documented.push(commentaryOf(text));
    if (isAnalysed(language)) tests.push({ code: text, isBesideCode: true, path });
    else if (testFunction?.test(text)) tests.push({ code: text });
  }
  for (const [index, { kind, text, raw, path }] of blocks.entries()) {
    const role = kind === "code" ? roleAmong(all, text, language) : null;
    const isCode = role === "stub" || role === "implementation";
    const checks =
      role !== null &&
      isAnalysed(language) &&
      !/^\s*>>> /.test(text) &&
      checksAnything(text, language, isCode ? undefined : defined);
    if (isCode && checks) tests.push({ code: text, isBesideCode: true, path });
    else if (role === "tests" || checks)
      tests.push({ code: withEarlierSetup(text, loose, language) });
    else if (role && !isAnalysed(language) && testFunction?.test(text)) tests.push({ code: text });
    else if (role === "loose") loose.push(text);
    if (isCode) {
      documented.push(commentaryOf(text));
      said.push(usageOf(text));
    } else if (kind === "report") {
      const answersPrompt = blocks[index - 1]?.text.split("\n").at(-1)?.startsWith(">>> ");
      if (answersPrompt || text.includes("Failed example:")) said.push(text);
    } else if (role !== "tests" && !checks && kind !== "patch") {
      said.push(raw);
      for (const [, source = ""] of text.matchAll(INLINE_ASSERTION)) tests.push({ code: source });
    }
  }
  return { said, documented, tests, loose };
}

/** Data that a test uses may stand in a fence of its own, above it. */
function withEarlierSetup(test: string, earlier: string[], language: string): string {
  const statements = isAnalysed(language) ? outline(language, test) : [];
  const bound = statements.flatMap(({ names }) => names);
  const free = statements.flatMap(({ uses }) => uses).filter((name) => !bound.includes(name));
  const needed = earlier.filter(
    (code) =>
      parses(language, code) &&
      outline(language, code).some(({ names }) => names.some((name) => free.includes(name))),
  );
  return [...needed, test].join("\n");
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
  const findings: ExamplesFound[] = [];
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
  const written = [
    entry.stub ?? "",
    ...code.filter((text) => roleAmong(blocks, text, language) !== "tests"),
  ]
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
