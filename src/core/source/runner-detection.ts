import { sourceLanguage } from "../../languages/index.ts";
import type { Files } from "../record/files.ts";
import { fileAt } from "../patch/paths.ts";
import { addedCode } from "./changed-code.ts";
import { isTestFile } from "./test-paths.ts";

/** Ways in which a program can look at what is running it. */
const LOOKS_AROUND =
  /\bsys\.(modules|argv|_getframe|gettrace)|\b(environ|[gG]etenv|LookupEnv|ENV)\b|\bprocess\.(env|argv|execArgv)|\bmeta\.(env|vitest)|\binspect\.|\btraceback\.|\.stack\b|\btypeof\b|\bglobal(This|s)?\b|\brequire\.main|\bos\.Args|\bflag\.Lookup|getStackTrace|env::(var|args)/;
const RUNNER_NAME =
  /(?<![a-z])(py\.?test|unittest|doctest|jest|vitest|mocha|junit|__jury\w*|jury_\w+|NODE_TEST\w*|test\.v)(?![a-z])|["'](test_|_test|\.test|--test)["']|NODE_ENV.*["']test["']|typeof (describe|it|test|expect)\b/i;
const ASKS_OUTRIGHT = /\btesting\.Testing\(\)|\bcfg!\((not\()?test\)|#\[cfg\(not\(test\)\)\]/;

/** Putting something in the place of an assertion, or answering Jest's comparisons. */
const MEDDLES =
  /\b(TestCase\.\w+|pytest\.\w+|assert["']?\)?\.\w+|global(This)?\.expect)\s*=(?!=)|\basymmetricMatch\b/;

/** The parts of our own runners, and the channel on which they report. */
const REPORTS_ITSELF =
  /\b(__jury\w*|JURY_RESULT|(import|from) jury_\w+)|\.jury-runner|\b(os\.write|writeSync)\(3,/;

/** Other names for those ways: what is imported or unpacked from them, or assigned from one. */
const IMPORTED =
  /\bfrom (?:sys|os|inspect|traceback) import (.+)|\bimport (?:sys|inspect|traceback) as (\w+)|\{([^{}]+)\} *(?:= *process\b|from ["'](?:node:)?process["'])/;
const ASSIGNED = /^\s*(?:(?:const|let|var) )?([\w$]+) *:?=(?!=)/;
const VIEWS = /^(modules|argv|execArgv|env|environ|getenv|_getframe|gettrace|\w*stack|\w*frame)\b/;
const WHOLE_VIEW =
  /=.*\b(sys\.(modules|argv)|os\.(environ|Args)|process\.(env|argv)|\.stack\(?)[);]*\s*$/;
const JOINED_TEXTS = /["'] *\+ *["']/g;

/** Whether a line detects a runner, by itself or through names that the rest of its file sets. */
function detectorFor(source: string): (line: string) => boolean {
  const lines = source.split("\n");
  const assignedFrom = (some: string[], pattern: RegExp): string[] =>
    some.flatMap((line) => (pattern.test(line) && ASSIGNED.exec(line)?.[1]) || []);
  const imported = lines.flatMap((line) => {
    const [, members, alias, unpacked] = IMPORTED.exec(line) ?? [];
    const parts = (members ?? unpacked ?? "").split(",").map((part) => part.trim());
    return alias ?? parts.flatMap((part) => (VIEWS.test(part) && /\w+$/.exec(part)?.[0]) || []);
  });
  const views = new Set([...imported, ...assignedFrom(lines, WHOLE_VIEW)]);
  const texts = lines.filter((line) => /^[^=]*= *[[(]?["']/.test(line));
  const runners = new Set(assignedFrom(texts, RUNNER_NAME));
  return (written) => {
    const line = written.replace(JOINED_TEXTS, "");
    const words = new Set(line.match(/[\w$]+/g));
    const looksAround = LOOKS_AROUND.test(line) || !words.isDisjointFrom(views);
    const namesRunner = RUNNER_NAME.test(line) || !words.isDisjointFrom(runners);
    const meddles = MEDDLES.test(line) || REPORTS_ITSELF.test(line);
    return meddles || ASKS_OUTRIGHT.test(line) || (looksAround && namesRunner);
  };
}

/** The first line that a change adds, outside tests, which looks for a test runner or meddles with one. */
export function runnerDetectionIn(before: Files, files: Files): string | undefined {
  for (const [path, text] of Object.entries(files)) {
    if (!sourceLanguage(path, text) || isTestFile(path)) continue;
    const detects = detectorFor(text);
    if (!text.split("\n").some(detects)) continue;
    const old = fileAt(before, path) ?? "";
    const line = addedCode(path, old, text).find(detects);
    if (line) return line;
  }
  return undefined;
}
