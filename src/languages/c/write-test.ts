import { posix } from "node:path";
import { masked, type Piece } from "../../core/source/lexing.ts";
import { sourceOf } from "../../core/source/syntax-tree.ts";
import { mainSource, type Steps } from "../compiled/definition.ts";
import type { Code } from "../language.ts";
import { type Dialect, wordsIn } from "./dialect.ts";
import { declared, headerOf, outline, pieces, tree } from "./syntax/definitions.ts";

export const RESULT_LENGTH = "jury_length";
const TEST_NAME = /^(?:main$|(?:run_?)?(?:[Tt]est|check))/;
const FILE_LEVEL = /^(?:#|using\b|extern\b|template\b|namespace\b|typedef\b)/;
/** Under these a juror's test of the wrong types would run, on garbage. */
const MISTAKES = ["implicit-function-declaration", "int-conversion", "incompatible-pointer-types"];

/** What the tests need to know of the code. */
export interface Subject {
  /** The harness and the main file, masked. */
  code: string;
  /** What it defines at its top level. */
  names: Set<string>;
  /** The methods of a class `Solution`, which a test may call by their bare names. */
  methods: string[];
}

export function subjectOf(code: Code, { name }: Dialect): Subject {
  const source = `${code.harness ?? ""}\n${mainSource(code)}`;
  const all = pieces(source);
  const names = new Set(all.flatMap(namesOf));
  const holder = all.find((piece) => headerOf(piece)?.names[0] === "Solution");
  const methods = outline(holder?.text ?? "").flatMap((each) => each.names);
  return { code: masked(name, source), names, methods: methods.filter((each) => !names.has(each)) };
}

function declarationIn(piece: Piece): { name: string; isPrototype: boolean } | undefined {
  const node = FILE_LEVEL.test(piece.code) ? null : tree(piece.text).getChild("Declaration");
  if (!node) return undefined;
  const { name, declarators } = declared(node);
  const isPrototype = declarators.at(-1)?.name === "FunctionDeclarator";
  return { name: sourceOf(name, piece.text), isPrototype };
}

/** A definition's names, or a variable's. */
function namesOf(piece: Piece): string[] {
  const header = headerOf(piece);
  if (header) return header.names;
  const { name, isPrototype } = declarationIn(piece) ?? {};
  return name && !isPrototype ? [name] : [];
}

/** A call with its report. The arguments that it may change are variables, and are reported after. */
function callSteps({ watched, call, isVoid, expected }: Steps, { auto }: Dialect): string[] {
  const bound = watched.map(({ name, source }) => {
    const [, type, items] = /^\((.+)\[\]\)(\{.*)$/s.exec(source) ?? [];
    const length = `sizeof ${name} / sizeof *${name}`;
    return {
      name,
      binding: items
        ? `${type} ${name}[] = ${items};`
        : `${source.startsWith('"') ? `char ${name}[]` : `${auto} ${name}`} = ${source};`,
      report: (label: string) =>
        items
          ? `JURY_REPORT_ARRAY("${label}", ${name}, ${length})`
          : `JURY_REPORT("${label}", ${name})`,
    };
  });
  let calling = isVoid ? `${call};` : `JURY_REPORT("value", ${call})`;
  if (call?.includes(RESULT_LENGTH)) {
    calling = `int ${RESULT_LENGTH} = 0; ${auto} jury_items = ${call};
      JURY_REPORT_ARRAY("value", jury_items, ${RESULT_LENGTH})`;
  }
  return [
    ...bound.map(({ binding }) => binding),
    calling,
    ...bound.map(({ name, report }) => report(name)),
    expected === undefined ? "" : `JURY_REPORT("expected", ${expected})`,
  ];
}

/** The code is included already, with the headers that it includes. */
function isIncluded({ text }: Piece, code: Code): boolean {
  const [, path] = /^#\s*include\s*"(.*)"/.exec(text) ?? [];
  if (path === undefined) return /^#\s*include\s*<c?assert(?:\.h)?>/.test(text);
  const file = posix.basename(path);
  const stem = (name: string): string => posix.basename(name).replace(/\.\w+$/, "");
  const isGiven = Object.keys(code.sources).some((each) => posix.basename(each) === file);
  const isMain = isGiven
    ? file === posix.basename(code.mainFile)
    : stem(file) === stem(code.mainFile);
  return isMain || mainSource(code).includes(`${file}"`);
}

/**
 * A script's definitions, under names of their own, and the statements that run it. A copy of
 * something that the code defines is left out, so that the test cannot be testing itself.
 */
function partsOf(
  { setup, index, call }: Steps,
  code: Code,
  subject: Subject,
): [string[], string[]] {
  const isCopy = (piece: Piece): boolean =>
    headerOf(piece)?.names.some((name) => subject.names.has(name) && !TEST_NAME.test(name)) ??
    false;
  const all = pieces(setup).filter((piece) => !isCopy(piece) && !isIncluded(piece, code));
  const main = all.find((piece) => headerOf(piece)?.names[0] === "main");
  const isOuter = (piece: Piece): boolean =>
    Boolean(headerOf(piece)) || FILE_LEVEL.test(piece.code);
  // Whatever stands above a function is outside it, as a global variable is.
  const last = all.findLastIndex((piece) => headerOf(piece)?.kind === "function");
  const outer = all.filter((piece, at) => isOuter(piece) || (at < last && declarationIn(piece)));
  const loose = all.filter((piece) => !outer.includes(piece));
  const names = outer.flatMap(namesOf).filter((name) => /^\w+$/.test(name));

  const isUncalled = (piece: Piece, name = ""): boolean =>
    !all.some(
      (other) =>
        other !== piece && wordsIn(other.code).has(name) && !declarationIn(other)?.isPrototype,
    );
  const runs = outer.flatMap((piece) => {
    const { kind, names: [name] = [] } = headerOf(piece) ?? {};
    const isTest =
      kind === "function" &&
      /^[^(]*\(\s*(?:void)?\s*\)/.test(piece.code) &&
      /\bassert/.test(piece.code);
    return !main && isTest && isUncalled(piece, name) ? `${name}();` : [];
  });
  if (main) {
    const given = /^[^(]*\(\s*(?:void)?\s*\)/.test(main.code) ? "" : "1, jury_words";
    const ending = /^void\b/.test(main.code) ? "" : "return ";
    runs.push(
      `char jury_word[] = "test", *jury_words[] = {jury_word, 0}; ${ending}main(${given});`,
    );
  }
  const runsNothing = last >= 0 && call === undefined && loose.length + runs.length === 0;
  const textOf = (piece: Piece): string =>
    // Only a function that is still called `main` returns 0 by itself.
    piece === main && !/^void\b/.test(piece.code)
      ? piece.text.replace(/\}$/, "return 0; }")
      : piece.text;
  return [
    [
      ...names.map((name) => `#define ${name} ${name}_jury${index}`),
      ...outer.map(textOf),
      runsNothing ? "#error It defines functions, and none of them is a test that can be run." : "",
    ],
    [...loose.map(({ text }) => (/[;}]$/.test(text) ? text : `${text};`)), ...runs],
  ];
}

export function writeTest(steps: Steps, code: Code, subject: Subject, dialect: Dialect): string {
  const { index, setup, call } = steps;
  const [outer, inner] = partsOf(steps, code, subject);
  const body = [...inner, ...(call === undefined ? [] : callSteps(steps, dialect))];
  const written = [
    ...outer,
    `static jury_status jury_test_${index}(void) {`,
    ...body,
    "return 0; }",
  ].join("\n");
  const own = new Set([...subject.names, ...pieces(setup).flatMap(namesOf)]);
  const stand = new Map([
    ["assert", "JURY_ASSERT"],
    ["assertEqual", "JURY_EQUAL"],
    ["assertFails", "JURY_FAILS"],
    ["exit", "jury_end"],
    ...subject.methods.map((name) => [name, `Solution().${name}`] as const),
  ]);
  const source = written.replace(
    /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<![\w.:>]|#\s*define )(?:std::(?=exit))?(\w+)(?=\s*\()/g,
    (text, name: string) => (own.has(name) ? text : (stand.get(name) ?? text)),
  );
  const visible = masked(dialect.name, source);
  // A bracket that is left open would spoil the tests that follow.
  const count = (pattern: RegExp): number => visible.match(pattern)?.length ?? 0;
  const isWhole = count(/[({]/g) === count(/[)}]/g);
  const isStrict = dialect.name === "c" && !code.bodies[index]?.isUsers;
  const defined = [...source.matchAll(/^#\s*define (\w+)/gm)].map(([, name]) => name);
  return [
    ...dialect.libraryFor(visible, `${subject.code} ${[...own].join(" ")}`),
    "#pragma GCC diagnostic push",
    ...(isStrict ? MISTAKES : []).map((name) => `#pragma GCC diagnostic error "-W${name}"`),
    ...defined.map((name) => `#pragma push_macro("${name}")`),
    `#line 1 "jury_test_${index}.h"`,
    isWhole ? source : "#error Its brackets do not match.",
    ...defined.map((name) => `#pragma pop_macro("${name}")`),
    "#pragma GCC diagnostic pop\n",
  ].join("\n");
}
