import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Span } from "../../core/record/files.ts";
import type { Frame } from "../../core/record/intake.ts";
import { definitions } from "../../core/source/definitions.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { failingSource, scriptSource } from "./failing-source.ts";
import { pathsNamedIn, resolvePath } from "./paths.ts";
import { measureSuspicion, type Suspicion } from "./spectrum.ts";
import { identifiersIn, WordWeights } from "./words.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import { sourceLanguage } from "../../languages/index.ts";

const FILES_PARSED = 16;
const MOST_SPANS = 4;
/** What is opened goes into the record, whose rows are limited. */
const MOST_BYTES = 600_000;
const GENERATED = /(^|\/)(dist|vendor|third_party)\/|\.min\.js$|\.d\.ts$/;

/** What was measured outweighs what the words suggest. */
const WEIGHT = { frame: 4, coverage: 4, ran: 1, name: 1.5, subject: 1, namedFile: 1, words: 1 };

interface Clues {
  /** Innermost first, with the project's own paths. */
  frames: Frame[];
  suspicion: Suspicion;
  failing: string[];
  namedPaths: string[];
  identifiers: Set<string>;
  words: WordWeights;
}

function frameScore({ frames }: Clues, holds: (frame: Frame) => boolean): number {
  const depth = frames.findIndex(holds);
  return depth < 0 ? 0 : WEIGHT.frame * 0.6 ** depth;
}

function highest(suspicion: Iterable<number>): number {
  return [...suspicion].reduce((most, value) => Math.max(most, value), 0);
}

/** Best first. Reading every file is cheap, and parsing one is not. */
async function rankFiles(files: WorkspaceFiles, clues: Clues): Promise<string[]> {
  const wanted = (path: string): boolean =>
    sourceLanguage(path) !== null &&
    !isTestFile(path) &&
    (!GENERATED.test(path) || clues.suspicion.has(path) || clues.namedPaths.includes(path));
  const read: { path: string; found: string[]; defines: boolean }[] = [];
  for await (const [path, text] of files.scan(wanted)) {
    const defined = text.matchAll(/\b(?:def|func|function|class|const) +([\p{L}\p{N}_$]{3,})/gu);
    const defines = defined.some((match) => clues.identifiers.has(match[1] ?? ""));
    read.push({ path, found: clues.words.count(`${path} ${text}`), defines });
  }
  return read
    .map(({ path, found, defines }) => ({
      path,
      score:
        frameScore(clues, (frame) => frame.path === path) +
        WEIGHT.coverage * highest(clues.suspicion.get(path)?.values() ?? []) +
        WEIGHT.name * Number(defines) +
        WEIGHT.name * Number(clues.namedPaths.includes(path)) +
        WEIGHT.words * (clues.words.share(found) + clues.words.share(clues.words.found(path))),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

/** Every failing test is in a class or a block that is named after the method's class. */
function isTestedBy(failing: string[], { name }: Span): boolean {
  const owner = /^(\w+)\./.exec(name)?.[1];
  const named = new RegExp(`\\b(Test)?${owner}(Tests?|TestCase)?\\b`);
  return owner !== undefined && failing.length > 0 && failing.every((test) => named.test(test));
}

function scoreSpan(span: Span, lines: string[], clues: Clues): number {
  const { path, startLine, endLine } = span;
  const name = span.name.replace(/.*\./, "");
  const within = (line: number): boolean => line >= startLine && line <= endLine;
  // The user's copy may differ by a few lines, so a frame's name is surer than its number.
  const holds = (frame: Frame): boolean =>
    frame.path === path && (frame.name?.replace(/.*\./, "") === name || within(frame.line));
  // Importing a file runs each decorator and the line that starts each definition.
  const header =
    lines.findIndex((line, index) => index >= startLine - 1 && !/^\s*@/.test(line)) + 1;
  const ran = [...(clues.suspicion.get(path) ?? [])].filter(
    ([line]) => within(line) && (line > header || header === endLine),
  );
  const body = lines.slice(startLine - 1, endLine).join("\n");
  const { words } = clues;
  return (
    frameScore(clues, holds) +
    WEIGHT.coverage * highest(ran.map(([, suspicion]) => suspicion)) +
    WEIGHT.ran * Number(ran.length > 0) +
    WEIGHT.name * Number(clues.identifiers.has(name)) * (clues.suspicion.size > 0 ? 0.2 : 1) +
    WEIGHT.subject * Number(isTestedBy(clues.failing, span)) +
    WEIGHT.namedFile * Number(clues.namedPaths.includes(path)) +
    (WEIGHT.words * (words.share(words.found(span.name)) + words.share(words.found(body)))) / 2
  );
}

function rankSpans(path: string, text: string, clues: Clues): { span: Span; score: number }[] {
  const spans = definitions(path, text);
  const classes = new Set(spans.flatMap(({ name }) => /^(.*)\./.exec(name)?.[1] ?? []));
  const lines = text.split("\n");
  return spans
    .filter(({ name }) => !classes.has(name))
    .map((span) => ({ span, score: scoreSpan(span, lines, clues) }));
}

function withinBudget(paths: string[], sizes: Map<string, number>): string[] {
  let left = MOST_BYTES;
  return [...new Set(paths)].filter((path) => {
    const bytes = sizes.get(path) ?? Number.POSITIVE_INFINITY;
    if (bytes > left) return false;
    left -= bytes;
    return true;
  });
}

/** Finds the definitions that most likely need changing, and opens their files. */
export async function locate(
  spec: SpecOf<"locate">,
  context: CheckContext,
): Promise<ResultOf<"locate">> {
  const files = new WorkspaceFiles(context.projects, spec.workspace);
  const sizes = await files.sizes();
  const paths = [...sizes.keys()];
  const tests =
    (await failingSource(files, spec.failing)) ||
    (await scriptSource(files, spec.workspace.testCommand ?? "", paths));
  const query = [spec.task, tests, ...spec.failing.slice(0, 10)].join("\n");
  const clues: Clues = {
    frames: spec.frames.toReversed().flatMap((frame) => {
      const path = resolvePath(frame.path, paths);
      return path && !isTestFile(path) ? [{ ...frame, path }] : [];
    }),
    suspicion: await measureSuspicion(spec, context),
    failing: spec.failing,
    namedPaths: pathsNamedIn(spec.task, paths).filter((path) => !isTestFile(path)),
    identifiers: identifiersIn(query),
    words: new WordWeights(query),
  };

  const likely = (await rankFiles(files, clues))
    .filter((path) => (sizes.get(path) ?? 0) <= MOST_BYTES)
    .slice(0, FILES_PARSED);
  const ranked = Object.entries((await files.open(likely)).files)
    .flatMap(([path, text]) => rankSpans(path, text, clues))
    .sort((a, b) => b.score - a.score);
  const bar = (ranked[0]?.score ?? 0) / 3;
  // With no clue at all, a project this small is opened whole.
  const spans = ranked
    .filter(({ score }) => score > bar || (bar === 0 && ranked.length <= MOST_SPANS))
    .slice(0, MOST_SPANS)
    .map(({ span }) => span);

  // The likeliest file is opened even without a span: the fault may lie outside any definition.
  const wanted = [...spec.paths, ...spans.map(({ path }) => path), ...likely.slice(0, 1)];
  const opened = await files.open(withinBudget([...wanted, ...clues.namedPaths], sizes));
  return {
    type: "locate",
    spans: spans.filter(({ path }) => Object.hasOwn(opened.files, path)),
    ...opened,
    failingSource: tests,
  };
}
