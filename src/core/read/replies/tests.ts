import { analysisOf, isAnalysed, syntaxOf } from "../../../languages/syntaxes.ts";
import { fileAt } from "../../patch/paths.ts";
import type { TestBody } from "../../record/test.ts";
import { readAssertions } from "../../source/assertions.ts";
import { importedModules, outline } from "../../source/definitions.ts";
import { dedent, replaceRanges } from "../../source/lines.ts";
import { showTest } from "../../source/show-test.ts";
import { isDefinition, type Statement, textOf } from "../../source/statement.ts";
import { stemOf } from "../../source/test-paths.ts";
import { blocksOf, inLanguage } from "./blocks.ts";
import { withoutStatements } from "./demos.ts";
import { proseOf, splitFences } from "./fences.ts";
import { testsInProse, withInformalTests } from "./informal-tests.ts";
import { readProgramCases } from "./program-cases.ts";
import { splitReasoning } from "./reasoning.ts";
import type { Target } from "./target.ts";
import { splitUnfenced } from "./unfenced.ts";

/** Reads the reply of a tester, a reviewer or a reproducer. */
export function readTests(
  reply: { text: string; cut: boolean },
  target: Target,
): { tests: TestBody[]; prose: string } {
  const { language, entry } = target;
  const { text } = splitReasoning(reply.text.replaceAll("\r\n", "\n"));
  // The last line of a cut reply may parse and still be wrong: `== 12` for `== 120`.
  const parts = splitFences(
    reply.cut && !/```\s*$/.test(text) ? text.slice(0, text.lastIndexOf("\n") + 1) : text,
  );
  const cases = entry.shape === "program" ? readProgramCases(parts) : [];
  if (cases.length > 0) {
    const last = parts.at(-1);
    const isLastCut = reply.cut && !(last?.kind === "code" && last.closed);
    return { tests: distinct(isLastCut ? cases.slice(0, -1) : cases), prose: proseOf(parts) };
  }
  const fenced = inLanguage(blocksOf(parts), language).map(({ code }) => code);
  const { code, prose } =
    fenced.length > 0
      ? { code: fenced, prose: proseOf(parts) }
      : splitUnfenced(language, proseOf(parts));
  const pieces =
    code.length > 0 || !isAnalysed(language) ? code : [testsInProse(prose, entry.name)];
  const own = { source: fileAt(target.files, target.mainFile) ?? "", names: subjectNames(target) };
  const tests = pieces
    .map((piece) => withoutSubject(withInformalTests(language, dedent(piece)), target))
    .flatMap((piece) => readAssertions(language, piece, own));
  return { tests: distinct(tests.filter((body) => usesSubject(body, target))), prose };
}

/** The names that a test must take from the proposal. */
function subjectNames({ language, entry, files, mainFile }: Target): string[] {
  const own = outline(language, fileAt(files, mainFile) ?? "")
    .filter(isDefinition)
    .flatMap(({ names }) => names);
  return entry.name === null ? own : [entry.name.split(".")[0] ?? "", ...own];
}

/** A test that brought its own version of the code would test that, and not the proposal. */
function withoutSubject(code: string, target: Target): string {
  const { language, mainFile, files } = target;
  if (!isAnalysed(language)) return code;
  const subject = subjectNames(target);
  const lines = code.split("\n");
  const statements = outline(language, code);
  const stem = stemOf(mainFile);
  const isSubject = (statement: Statement): boolean => {
    const { kind, names } = statement;
    if (kind !== "import")
      return (
        kind === "export" ||
        (kind !== "guard" && kind !== "other" && names.some((name) => subject.includes(name)))
      );
    const [module = ""] = importedModules(language, textOf(statement, lines));
    const isInvented =
      /^(your|my)_?\w+$|^solution$/i.test(module) ||
      (module.startsWith(".") && Object.keys(files).length <= 1);
    return isInvented || module === stem || names.some((name) => subject.includes(name));
  };
  const dropped = statements.filter(isSubject);
  const rest = withoutStatements(lines, dropped, statements);
  // With its import gone, `solution.f(1)` must become `f(1)`.
  const modules = dropped
    .flatMap(({ kind, names }) => (kind === "import" ? names : []))
    .filter((name) => !subject.includes(name));
  const qualifiers = syntaxOf(language)
    .variables(rest)
    .filter(
      ({ name, to }) =>
        modules.includes(name) && subject.some((own) => rest.startsWith(`.${own}`, to)),
    );
  return replaceRanges(
    rest,
    qualifiers.map(({ from, to }) => ({ from, to: to + 1, text: "" })),
  );
}

function usesSubject(body: TestBody, target: Target): boolean {
  const { language, entry } = target;
  if (entry.name === null || !isAnalysed(language)) return true;
  const source = showTest(body, language);
  const subject = subjectNames(target);
  return (
    Boolean(analysisOf(language)?.tests.splitTypeTests?.(source).whole.length) ||
    syntaxOf(language)
      .variables(source)
      .some(({ name }) => subject.includes(name)) ||
    source.includes(`.${entry.name.split(".").at(-1)}(`)
  );
}

/** A bare input is also a duplicate of an assertion on the same input. */
function distinct(tests: TestBody[]): TestBody[] {
  const keyOf = (body: TestBody): string =>
    body.form === "program"
      ? JSON.stringify(body)
      : JSON.stringify(
          Object.values(body.form === "call" ? { ...body, source: "" } : body).map((text) =>
            withoutLayout(typeof text === "string" ? text : JSON.stringify(text ?? null)),
          ),
        );
  const asserted = new Set(
    tests.flatMap((body) => {
      if (body.form !== "call" || (body.expected ?? body.raises) === undefined) return [];
      return keyOf({ form: "call", ...(body.setup ? { setup: body.setup } : {}), call: body.call });
    }),
  );
  return tests.filter((body) => !asserted.has(keyOf(body)) && asserted.add(keyOf(body)));
}

function withoutLayout(source: string): string {
  return source.replace(
    /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'| +/g,
    (_, double?: string, single?: string) => {
      const text = double ?? single;
      return text === undefined ? "" : `"${text}"`;
    },
  );
}
