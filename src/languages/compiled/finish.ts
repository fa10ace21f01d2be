import type { Frame } from "../../core/record/intake.ts";
import { compileException, type Report, type Thrown } from "../report.ts";
import type { Value } from "../value.ts";
import type { Code, RawReport, RunnableBody } from "../language.ts";
import { type Definition, mainSource } from "./definition.ts";
import { readLiteral } from "./literals.ts";
import type { Plan } from "./read.ts";

export interface FinishedProgram {
  definition: Definition;
  code: Code;
  /** What the main file was called when it was compiled. */
  main: string;
  body: RunnableBody;
  plan: Plan;
}

const LACKS_PACKAGE =
  /package [\w.]+ does not exist|no required module provides|(?:undeclared|unlinked) crate/;

/** Reads what the compiler or the program printed. */
export function finish({ printed, ...report }: RawReport, run: FinishedProgram): Report {
  if (!printed || report.ending !== "finished") return report;
  const { definition, code, body, plan, main } = run;
  const { compileError, lines = [], stderr = "", status } = printed;
  if (status === "missing") return { ...report, ending: "missing" };
  if (compileError !== undefined) {
    const frames = framesIn(compileError, definition.diagnostic, run).slice(0, 1);
    const message = compileError
      .replaceAll(/(?:\.\/)?jury_?test_?\d+\.\w+(?::\d+)*/gi, "the test")
      .replaceAll(new RegExp(`(?:\\./)?${main}`, "g"), () => code.mainFile);
    if (frames.length === 0 && LACKS_PACKAGE.test(message)) {
      return {
        ...report,
        blocked: `The test needs a package that a snippet cannot have. ${message}`,
        blockedBy: "test",
      };
    }
    const [part] = (frames.length === 0 && definition.lackingPart?.exec(message)) || [];
    if (part)
      return {
        ...report,
        blocked: `The test needs ${part}, which a snippet cannot have.`,
        blockedBy: "test",
      };
    const exception = compileException(message, frames);
    return { ...report, stage: frames.length > 0 ? "load" : "setup", exception };
  }

  const reported = (label: string): Value | undefined => {
    const text = lines.find((line) => line.startsWith(`${label} `))?.slice(label.length);
    return (text && readLiteral(definition, text, true)) || undefined;
  };
  if (body.form === "program" ? status !== 0 : !reported("done")) {
    const exception = failureIn(stderr, run);
    if (exception) return { ...report, stage: reported("value") ? "expected" : "call", exception };
    return { ...report, ending: "exit", exit: status, stderr };
  }
  const value = reported("value");
  if (value?.kind === "sequence" && value.type === "Err" && body.form === "call" && body.raises) {
    return { ...report, stage: "call", exception: failureIn("error: Err", run) };
  }
  const after = plan.before?.map((given, place) => reported(`argument${place}`) ?? given);
  const expected = plan.expected ? like(plan.expected, value) : reported("expected");
  return { ...report, value, expected, before: plan.before, after };
}

/** Plain data in the form that the call gave it, where people write the one for the other. */
function like(expected: Value, value: Value | undefined): Value {
  if (value?.kind === "integer" && expected.kind === "string" && expected.text.length === 1)
    return { kind: "integer", text: String(expected.text.codePointAt(0)) };
  if (value?.kind === "mapping" && value.entries.length === 0 && expected.kind === "nothing")
    return value;
  if (value?.kind !== "sequence") return expected;
  if (expected.kind === "nothing") return value.items.length === 0 ? value : expected;
  return /^(?:Some|Ok|Optional\.of)$/.test(value.type) ? { ...value, items: [expected] } : expected;
}

/** Innermost first, in the workspace's own files. */
function framesIn(text: string, pattern: RegExp, { code, main }: FinishedProgram): Frame[] {
  return [...text.matchAll(new RegExp(pattern, "gm"))].flatMap(({ groups = {} }) => {
    const named = Object.keys(code.sources).find((path) => `/${path}`.endsWith(`/${groups.path}`));
    const path = groups.path === main ? code.mainFile : named;
    return path === undefined ? [] : { path, line: Number(groups.line), name: groups.name ?? null };
  });
}

function failureIn(stderr: string, run: FinishedProgram): Thrown | undefined {
  const { definition, code, plan } = run;
  const lines = mainSource(code).split("\n");
  const returned = /^error: (.*)\n?$/.exec(stderr.split(/\n(?=.)/).at(-1) ?? "");
  if (returned) {
    // A returned error has no stack, so it is placed at the function that was called.
    const name = /(\w+)\(/.exec(plan.steps.call ?? "")?.[1] ?? null;
    const line = lines.findIndex((text) => text.includes(` ${name}(`)) + 1;
    const frames = [{ path: code.mainFile, line, name }];
    return {
      types: ["error"],
      message: returned[1] ?? "",
      frames,
      deliberate: true,
      assertion: false,
    };
  }
  const found = definition.failure?.exec(stderr);
  if (!found) return undefined;
  const { type = definition.failureType ?? "panic", message = "" } = found.groups ?? {};
  const frames = framesIn(stderr.slice(found.index), definition.frame, run).slice(0, 20);
  const [innermost] = frames;
  const source = code.sources[innermost?.path ?? ""]?.split("\n")[(innermost?.line ?? 0) - 1];
  const assertion =
    frames.length === 0 && [type, message].some((text) => /^assert|^FAIL$/i.test(text));
  return {
    types: [assertion ? "AssertionError" : type],
    message: message.trim(),
    frames: frames.toReversed(),
    deliberate: /\b(?:panic!?\(|throw |assert!)/.test(source ?? ""),
    assertion,
  };
}
