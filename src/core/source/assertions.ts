import type { TestBody } from "../record/test.ts";
import { isScript } from "./language.ts";
import { dedent, indent } from "./lines.ts";
import { pythonSteps } from "./python-steps.ts";
import { scriptSteps } from "./script-steps.ts";
import { showTest } from "./show-test.ts";
import type { Operand, Preparation, Step } from "./test-step.ts";

/** Splits test source into tests that each run alone. Source in another language is one script. */
export function readAssertions(language: string, source: string): TestBody[] {
  const code = dedent(source);
  if (language === "python") return testsOf(pythonSteps(code), [], language);
  if (isScript(language)) return testsOf(scriptSteps(language, code), [], language);
  return source.trim() === "" ? [] : [{ form: "script", source }];
}

function testsOf(steps: Step[], inherited: Preparation[], language: string): TestBody[] {
  const earlier = [...inherited];
  const tests: TestBody[] = [];
  for (const [index, step] of steps.entries()) {
    if (step.kind === "setup") {
      earlier.push(step);
    } else if (step.kind === "group") {
      // A test function runs after the whole file has loaded, so it sees later definitions too.
      const later = steps.slice(index).filter((next) => next.kind === "setup");
      const known = [...earlier, ...later.filter((next) => next.fixed)];
      tests.push(...testsOf(step.steps, known, language));
    } else {
      const replay = replayOf(step, language);
      const hasState = replay.uses.some((name) => isVariable(name, earlier));
      const forEffect =
        step.kind === "input" && !step.printed && prepares(step.actual, hasState, steps[index + 1]);
      if (!forEffect) tests.push(testOf(step, earlier, language));
      if (forEffect) earlier.push({ ...replay, names: hasState ? [] : [GLOBAL_STATE] });
      else if (hasState && changesState(step, earlier)) earlier.push(replay);
    }
  }
  return tests;
}

type Claim = Exclude<Step, { kind: "setup" | "group" }>;

/** Stands for whatever the code under test keeps between calls. Every test depends on it. */
const GLOBAL_STATE = "<state>";

function isVariable(name: string, earlier: Preparation[]): boolean {
  return earlier.some((step) => !step.fixed && step.names.includes(name));
}

/** Whether a bare call is there to prepare the next step, as `stack.push(1)` or `reset()` is. */
function prepares(call: Operand, hasState: boolean, next: Step | undefined): boolean {
  if (!next || next.kind === "group") return false;
  if (hasState && /^[\w.]+\.\w+\(/.test(call.source)) return true;
  if (next.kind !== "equals") return false;
  const callee = (operand: Operand): string => operand.source.split("(")[0] ?? "";
  return callee(call) !== callee(next.actual);
}

/** An assertion such as `stack.pop() == 1` must run again before the ones that follow it. */
function changesState(step: Claim, earlier: Preparation[]): boolean {
  if (step.kind === "script") return step.source.includes("\n");
  const { source, uses, isValue } = step.actual;
  if (isValue) return false;
  const isData = (name: string): boolean =>
    earlier.findLast((before) => before.names.includes(name))?.value?.isValue ?? false;
  return uses.some(
    (name) => isVariable(name, earlier) && (!isData(name) || source.startsWith(`${name}.`)),
  );
}

function replayOf(step: Claim, language: string): Preparation {
  const replay = { kind: "setup" as const, names: [], fixed: false };
  if (step.kind === "script") return { ...replay, source: step.source, uses: step.uses };
  const { source, uses } = step.actual;
  if (language === "python") {
    const caught = `try:\n${indent(source, "    ")}\nexcept Exception:\n    pass`;
    return { ...replay, uses, source: step.kind === "raises" ? caught : source };
  }
  return {
    ...replay,
    uses,
    source: step.kind === "raises" ? `try { ${source}; } catch {}` : `${source};`,
  };
}

function testOf(step: Claim, earlier: Preparation[], language: string): TestBody {
  if (step.kind === "script") {
    return { form: "script", source: [...setupFor(step.uses, earlier), step.source].join("\n") };
  }
  const sides = step.kind === "equals" ? [step.actual, step.expected] : [step.actual];
  const { operands, rest } = inlined(sides, earlier);
  const [first = step.actual, second] = operands;
  const reversed = second !== undefined && isLiteral(first, rest) && !isLiteral(second, rest);
  const [actual, expected] = reversed ? [second, first] : [first, second];
  const errorNames = step.kind === "raises" ? [step.error.split(".")[0] ?? ""] : [];
  const setup = setupFor([...operands.flatMap(({ uses }) => uses), ...errorNames], rest).join("\n");
  const body: TestBody = {
    form: "call",
    ...(setup === "" ? {} : { setup }),
    call: actual.source.replace(/^await\s+(?=[\w.]+\([^()]*\)$)/, ""),
    ...(expected ? { expected: expected.source } : {}),
    ...(step.kind === "raises" ? { raises: step.error } : {}),
  };
  if (!expected || isLiteral(expected, rest)) return body;
  // Both sides are computed, so this is a property and no value is known to be the right one.
  return { form: "script", source: showTest({ ...body, call: actual.source }, language) };
}

function isLiteral(operand: Operand, earlier: Preparation[]): boolean {
  return operand.isValue && !operand.uses.some((name) => isVariable(name, earlier));
}

/** Reads `result = f(2)` and `assert result == 4` as `f(2) == 4`, where that means the same. */
function inlined(
  sides: Operand[],
  earlier: Preparation[],
): { operands: Operand[]; rest: Preparation[] } {
  let rest = earlier;
  const operands = sides.map((side) => {
    const index = rest.findLastIndex((step) => step.names.includes(side.source));
    const value = rest[index]?.value;
    if (!value || sides.some((other) => other !== side && other.uses.includes(side.source)))
      return side;
    const involved = [side.source, ...value.uses.filter((name) => isVariable(name, rest))];
    const touches = (step: Preparation): boolean =>
      [...step.names, ...step.uses].some(
        (name) => name === GLOBAL_STATE || involved.includes(name),
      );
    if (rest.slice(index + 1).some(touches)) return side;
    rest = rest.toSpliced(index, 1);
    return value;
  });
  return { operands, rest };
}

/** The earlier statements that make, or may change, what the test uses. */
function setupFor(uses: string[], earlier: Preparation[]): string[] {
  const needed = new Set([GLOBAL_STATE, ...uses]);
  const settled = new Set<string>();
  const kept = new Set<Preparation>();
  for (const step of earlier.toReversed()) {
    const makes = step.names.some((name) => needed.has(name) && !settled.has(name));
    const changes =
      !step.fixed &&
      step.uses.some((name) => needed.has(name) && !settled.has(name) && isVariable(name, earlier));
    if (!makes && !changes) continue;
    kept.add(step);
    // What came before a fresh value no longer matters, unless it declares the variable.
    if (step.value) for (const name of step.names) settled.add(name);
    for (const name of step.uses) {
      needed.add(name);
      settled.delete(name);
    }
  }
  const isNeeded = (step: Preparation): boolean =>
    step.fixed && step.names.some((name) => needed.has(name));
  for (let size = -1; size !== needed.size; ) {
    size = needed.size;
    for (const step of earlier.filter(isNeeded)) for (const name of step.uses) needed.add(name);
  }
  return earlier.filter((step) => kept.has(step) || isNeeded(step)).map((step) => step.source);
}
