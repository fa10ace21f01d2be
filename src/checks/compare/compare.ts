import { partOf } from "../../core/patch/change.ts";
import { type Random, seededRandom } from "../../core/random.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Change } from "../../core/record/files.ts";
import type { Comparison } from "../../core/record/comparison.ts";
import type { Test, TestBody } from "../../core/record/test.ts";
import { changedCode } from "../../core/source/changed-code.ts";
import { affectedBy } from "../../core/source/reach.ts";
import { prepareWorkspace, type PreparedWorkspace } from "../run/prepared-workspace.ts";
import type { CheckContext } from "../context.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import { languageOf } from "../../languages/index.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";
import { sightBySnippets } from "../reach/by-snippets.ts";
import { InputSpace } from "../search/input-space.ts";
import type { Hints } from "../search/mutate.ts";
import { bodyOf, type Input, inputsIn, textOf } from "../search/seeds.ts";
import { smallestFirst } from "../search/shrink.ts";
import { hintsIn, startingPoints } from "../search/starting-points.ts";
import { boundaryInputs, numberedFlags } from "./boundaries.ts";
import { compareByProbes } from "./by-probes.ts";
import { findMoves } from "./moves.ts";
import { knownInputs, type Subject, subjectsOf } from "./subjects.ts";

/** Of each sort, mutants and boundaries, shared among a file's changed definitions. */
const CALLS = { inAll: 180, leastForEach: 60 };
/** Each costs a process. */
const PROGRAM_RUNS = 16;
const MOST_FILES = 6;

/** Runs a change beside the original, and finds the smallest inputs whose behaviour it moves. */
export async function compare(
  spec: SpecOf<"compare">,
  context: CheckContext,
): Promise<ResultOf<"compare">> {
  const probed = await compareByProbes(spec, context);
  if (!probed) return { type: "compare", ...(await compareByGuesses(spec, context)) };
  const { isWhole, ...found } = probed;
  // A guess runs outside the project's own tests, so it is left for what those cannot reach.
  const isEnough = isWhole || found.moves.length > 0 || !isAnalysed(spec.workspace.language);
  if (isEnough) return { type: "compare", ...found };
  const guessed = await compareByGuesses(spec, context);
  return {
    type: "compare",
    ...found,
    ...guessed,
    inputs: found.inputs + guessed.inputs,
    unreached: found.inputs > 0 ? [] : guessed.unreached,
    coverage: [...(found.coverage ?? []), ...(guessed.coverage ?? [])],
  };
}

async function compareByGuesses(
  spec: SpecOf<"compare">,
  context: CheckContext,
): Promise<Comparison> {
  const prepared = await prepareWorkspace(spec.workspace, context);
  const random = seededRandom(spec.seed);
  const files = { ...prepared.files, ...spec.before };
  const changed = Object.keys(spec.files).filter(
    (path) =>
      Object.hasOwn(files, path) && prepared.language.sourcePath.test(path) && !isTestFile(path),
  );
  const paths = [...new Set([prepared.mainFile, ...changed])];

  const change = partOf(spec);
  const changedParts = changedCode(spec.before, change);

  const whole: Required<Omit<Comparison, "tests">> = {
    inputs: 0,
    moves: [],
    reached: [],
    unreached: [],
    coverage: [],
  };
  for (const path of paths.slice(0, MOST_FILES)) {
    const seeds = path === prepared.mainFile ? spec.seeds : [];
    const part = await compareFile({ ...prepared, files, mainFile: path }, change, seeds, random);
    const tests = part.inputs.map(
      (input, index): Test => ({ id: String(index), origin: "search", body: bodyOf(input) }),
    );
    const workspace = { ...spec.workspace, mainFile: path };
    const sighting = await sightBySnippets({ workspace, tests, context }, change, changedParts);
    // Inputs that never get to the change would give the same result whatever it did.
    if (sighting.isReached) whole.inputs += tests.length;
    whole.coverage.push(...sighting.coverage);
    whole.moves.push(...part.moves);
    whole.reached.push(...part.reached);
    whole.unreached.push(...part.unreached);
  }
  whole.unreached.push(...paths.slice(MOST_FILES));
  const moves = whole.moves.toSorted((a, b) => Number(b.handled) - Number(a.handled));
  return { ...whole, moves };
}

async function compareFile(
  prepared: PreparedWorkspace,
  change: Change,
  tests: TestBody[],
  random: Random,
): Promise<Omit<Comparison, "inputs"> & { inputs: Input[] }> {
  const before = prepared.files[prepared.mainFile] ?? "";
  const after = change.files[prepared.mainFile] ?? before;
  const subjects = await subjectsOf(prepared, [change.files], tests, random);
  const all = hintsIn([before, after], prepared.language);
  const hints = { all, changed: onChangedLines(all, before, after) };
  const count = Math.max(CALLS.leastForEach, Math.ceil(CALLS.inAll / subjects.length));

  const names = new Map<Input["template"], string>();
  for (const { name, seeds } of subjects)
    for (const { template } of seeds) names.set(template, name);
  const generated = (make: (subject: Subject) => Input[]): Input[] =>
    smallestFirst(subjects.flatMap((subject) => [...subject.seeds, ...make(subject)]));
  // Programs, and calls in a language whose definitions cannot be told apart here.
  const others = isAnalysed(languageOf(prepared.mainFile) ?? "")
    ? tests.flatMap((body) =>
        body.form === "program" ? inputsIn(body, prepared.language, new Set()) : [],
      )
    : startingPoints(tests, [before], prepared.language, random);
  const isProgram = others.some((input) => bodyOf(input).form === "program");
  const nearest = callsOfAffected(others, languageOf(prepared.mainFile) ?? "", before, after);
  // A changed script with no definition to call, and no known input, is run as it stands.
  const isScript = subjects.length + tests.length + others.length === 0 && after !== before;

  const { inputs, moves, handled } = await findMoves(prepared, change, random, {
    known: knownInputs(isScript ? [{ form: "program", stdin: "" }] : tests),
    generated: [
      generated(({ seeds }) => new InputSpace(seeds).generate(count, all, random)),
      generated(({ seeds }) => [
        ...boundaryInputs(seeds, hints, count, random),
        ...numberedFlags(seeds),
      ]),
      new InputSpace(others).generate(isProgram ? PROGRAM_RUNS : CALLS.leastForEach, all, random),
      isProgram ? [] : boundaryInputs(nearest, hints, CALLS.leastForEach, random),
    ],
    space: new InputSpace([...subjects.flatMap(({ seeds }) => seeds), ...others]),
    nameOf: ({ template }) => names.get(template) ?? "",
  });
  const called = subjects.map(({ name }) => name);
  return {
    inputs,
    moves,
    reached: called.filter((name) => handled.has(name)),
    unreached: called.filter((name) => !handled.has(name)),
  };
}

/** The inputs that call what a change affects, or all of them if none is seen to. */
function callsOfAffected(
  inputs: Input[],
  language: string,
  before: string,
  after: string,
): Input[] {
  if (inputs.length === 0) return [];
  const names = affectedBy(language, before, after).flatMap((each) => each.names);
  const calls = inputs.filter((input) => names.some((name) => textOf(input).includes(name)));
  return calls.length > 0 ? calls : inputs;
}

function onChangedLines({ numbers, texts }: Hints, before: string, after: string): Hints {
  const [old, changed] = [new Set(before.split("\n")), new Set(after.split("\n"))];
  const text = [...old.symmetricDifference(changed)].join("\n");
  const written = new Set(text.match(/\d+(\.\d+)?/g)?.map(Number));
  return {
    numbers: numbers.filter((number) => written.has(Math.abs(number))),
    texts: texts.filter((each) => text.includes(each)),
  };
}
