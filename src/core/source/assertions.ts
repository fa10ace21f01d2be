import type { Tests } from "../../languages/analysis.ts";
import type { TestBody } from "../record/test.ts";
import { withInformalTests } from "../read/replies/informal-tests.ts";
import { dedent } from "./lines.ts";
import { readPlainAssertions } from "./plain-assertions.ts";
import { analysisOf, syntaxOf } from "../../languages/syntaxes.ts";
import { splitTestFunctions } from "./test-functions.ts";
import { GLOBAL_STATE, inlined, isChangeable, isVariable, setupFor } from "./test-setup.ts";
import type { Operand, Preparation, Step } from "./test-step.ts";

type Claim = Exclude<Step, { kind: "setup" | "group" }>;

const WORLD_NAME = /^(world|setTimeout|sleep|render|renderHook|document)$/;

/**
 * Splits test source into tests that each run alone. Source in a language that cannot be run is one
 * script. `own` is the main file, with the names that the tests must take from it.
 */
export function readAssertions(
  language: string,
  source: string,
  own: { source: string; names: string[] } = { source: "", names: [] },
): TestBody[] {
  const code = dedent(source);
  const { analysis, notation, tables } = syntaxOf(language);
  if (tables) return tables.readTests(code, own.source);
  if (notation) return readPlainAssertions(language, notation, code, own.names);
  if (analysis) return jurorsTests(language, analysis.tests, code);
  return source.trim() === "" ? [] : [{ form: "script", source }];
}

/** Test functions stay whole. Loose assertions run one by one, since many of a juror's are wrong. */
function jurorsTests(language: string, reader: Tests, code: string): TestBody[] {
  const types = reader.splitTypeTests?.(code) ?? { whole: [], rest: code };
  const sound = reader.withoutBrokenLines(types.rest);
  const { whole, rest } = splitTestFunctions(
    language,
    reader.withFrameworkImports?.(sound) ?? sound,
  );
  const scripts = [...whole, ...types.whole].map(
    (source): TestBody => ({ form: "script", source }),
  );
  return [...testsOf(reader.steps(rest), [], language), ...scripts];
}

/** The calls that a test makes and what it expects of them. This reading is never what judges. */
export function readCalls(language: string, source: string): TestBody[] {
  const reader = analysisOf(language)?.tests;
  if (!reader) return [];
  const code = /^\s*>>> /.test(source) ? withInformalTests(language, source) : source;
  return testsOf(reader.steps(dedent(code)), [], language).flatMap((body) => {
    if (body.form !== "call") return [];
    const { source: _, ...reading } = body;
    return reading;
  });
}

/** A test, and for a script the calls that it makes. */
export function withCalls(body: TestBody, language: string): TestBody[] {
  return body.form === "script" ? [body, ...readCalls(language, body.source)] : [body];
}

function testsOf(steps: Step[], inherited: Preparation[], language: string): TestBody[] {
  const earlier = [...inherited];
  const tests: TestBody[] = [];
  const isStory = [...inherited, ...steps].some(actsOnWorld);
  const isSequence = isStory || repeatsWithNewResult(steps);
  for (const [index, written] of steps.entries()) {
    const later = steps.slice(index + 1);
    const step = written.kind === "setup" ? (asTrial(written, later) ?? written) : written;
    if (step.kind === "setup") {
      // What gives no later step a name to use is there for its effect.
      const isForEffect = !step.names.some((name) => isUsedIn(later, name)) && !step.value?.isValue;
      const actsUnseen = !step.fixed && (step.acts || isStory || isForEffect);
      earlier.push(actsUnseen ? { ...step, names: [...step.names, GLOBAL_STATE] } : step);
    } else if (step.kind === "group") {
      // A test function runs after the whole file has loaded, so it sees later definitions too.
      const defined = later.filter((next) => next.kind === "setup").filter((next) => next.fixed);
      tests.push(...testsOf(step.steps, [...earlier, ...defined], language));
    } else {
      const replay = replayOf(step, language);
      const hasState = replay.uses.some((name) => isChangeable(name, earlier));
      const forEffect =
        step.kind === "input" &&
        !step.printed &&
        (isStory ? later.length > 0 : prepares(step.actual, later, earlier));
      if (!forEffect) tests.push(testOf(step, earlier));
      // An assertion such as `stack.pop() == 1` must run again before the ones that follow it.
      if (isStory && replay.source.includes("("))
        earlier.push({ ...replay, names: [GLOBAL_STATE] });
      else if (hasState && (step.kind === "script" || !step.actual.isValue)) earlier.push(replay);
      else if (!hasState && (forEffect || isSequence))
        earlier.push({ ...replay, names: [GLOBAL_STATE] });
      // A call whose result is ignored may still be what makes the same call's next result right.
      else if (step.kind === "input" && !step.printed)
        earlier.push({ ...replay, names: [repeatOf(step.actual)] });
    }
  }
  return tests;
}

/** Time, replies and a page carry state that no variable shows, so every earlier step is kept. */
function actsOnWorld(step: Step): boolean {
  if (step.kind === "group") return false;
  const { uses } = "actual" in step ? step.actual : step;
  return uses.some((name) => WORLD_NAME.test(name));
}

/** `next_id() == 1` and then `next_id() == 2` show that the code keeps state between calls. */
function repeatsWithNewResult(steps: Step[]): boolean {
  const results = new Map<string, string>();
  return steps.some((step) => {
    if (step.kind === "setup") results.clear();
    if (step.kind !== "equals" || !/^\w+\(\)$/.test(step.actual.source)) return false;
    const before = results.get(step.actual.source);
    results.set(step.actual.source, step.expected.source);
    return before !== undefined && before !== step.expected.source;
  });
}

/** A statement that runs code and prepares nothing is a test in itself, as in a reproduction. */
function asTrial(step: Preparation, later: Step[]): Claim | null {
  if (later.some((next) => next.kind !== "setup" || next.acts || next.value)) return null;
  if (step.value && !step.value.isValue)
    return { kind: "input", actual: step.value, printed: true };
  return step.acts ? { kind: "script", source: step.source, uses: step.uses } : null;
}

/** Whether a bare call is there to prepare a later step, as `stack.push(1)` or `reset()` is. */
function prepares(call: Operand, later: Step[], earlier: Preparation[]): boolean {
  const [callee = "", method] = (/^(?:await )?([\w$.]+)/.exec(call.source)?.[1] ?? "").split(".");
  if (method !== undefined && isVariable(callee, earlier)) return later.length > 0;
  const next = later.find(
    (step) => step.kind !== "setup" && (step.kind !== "input" || step.printed),
  );
  if (!next) return false;
  if (next.kind === "group") return callee !== "" && method !== undefined;
  const { uses } = "actual" in next ? next.actual : next;
  return !uses.includes(callee);
}

/** A name for the earlier calls of the same function, which an assertion on it needs. */
function repeatOf({ source }: Operand): string {
  return `<calls of ${/[\w$.]+(?=\()/.exec(source.replace(/^(?:bool|Boolean)\(/, ""))?.[0]}>`;
}

function isUsedIn(steps: Step[], name: string): boolean {
  return steps.some((step) => {
    if (step.kind === "group") return isUsedIn(step.steps, name);
    const { uses } = "actual" in step ? ("written" in step && step.written) || step.actual : step;
    return uses.includes(name);
  });
}

function replayOf(step: Claim, language: string): Preparation {
  const replay = { kind: "setup" as const, names: [], fixed: false };
  if (step.kind === "script") return { ...replay, source: step.source, uses: step.uses };
  const { source, uses } = step.actual;
  const { analysis, spelling } = syntaxOf(language);
  const caught = step.kind === "raises" ? analysis?.tests.ignoringError(source) : undefined;
  return { ...replay, uses, source: caught ?? source + spelling.ends };
}

function testOf(step: Claim, earlier: Preparation[]): TestBody {
  if (step.kind === "script") {
    return { form: "script", source: [...setupFor(step.uses, earlier), step.source].join("\n") };
  }
  const sides = step.kind === "equals" ? [step.actual, step.expected] : [step.actual];
  const { operands, rest } = inlined(sides, earlier);
  const [first = step.actual, second] = operands;
  const reversed = second !== undefined && isLiteral(first, rest) && !isLiteral(second, rest);
  const [actual, expected] = reversed ? [second, first] : [first, second];
  const errorNames = step.kind === "raises" ? step.error.split(".").slice(0, 1) : [];
  const again = step.kind === "input" ? [] : [repeatOf(actual)];
  const needed = [...operands.flatMap(({ uses }) => uses), ...errorNames, ...again];
  const setup = setupFor(needed, rest).join("\n");
  const body: TestBody = {
    form: "call",
    ...(setup === "" ? {} : { setup }),
    call: actual.source,
    ...(expected ? { expected: expected.source } : {}),
    ...(step.kind === "raises" ? { raises: step.error } : {}),
  };
  if (step.kind === "input" || !step.written) return body;
  const source = [...setupFor([...step.written.uses, ...again], earlier), step.written.source].join(
    "\n",
  );
  // Where both sides are computed, it is a property and no value is known to be the right one.
  return !expected || isLiteral(expected, rest) ? { ...body, source } : { form: "script", source };
}

function isLiteral(operand: Operand, earlier: Preparation[]): boolean {
  return operand.isValue && !operand.uses.some((name) => isVariable(name, earlier));
}
