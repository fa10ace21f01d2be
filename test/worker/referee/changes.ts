import * as fc from "fast-check";
import type { Runner } from "./plain-runs.ts";
import { BODIES, type Project } from "./project.ts";

export interface Start {
  runner: Runner;
  /** `audit`, whose test runs first, is wrong. */
  failsAlready: boolean;
  hook: "before" | "after";
}

/** `price` has a test, `connect` is called only by a hook, and nothing uses `spare`. */
export function projectAt({ runner, failsAlready, hook }: Start): Project {
  return {
    runner,
    modules: {
      audit: { file: "audit", body: failsAlready ? "wrong" : "original" },
      connect: { file: "connect", body: "original" },
      price: { file: "price", body: "original" },
      spare: { file: "spare", body: "original" },
    },
    tests: {
      audit: { imports: "audit", expects: { doubles: 6 } },
      connect: { imports: "connect", expects: {}, hook },
      price: { imports: "price", expects: { doubles: 6 } },
    },
    isScriptExecutable: true,
    readme: "# Shop\n",
  };
}

const name = fc.constantFrom("price", "connect", "spare");
const body = fc.constantFrom(
  "rewritten",
  ...(Object.keys(BODIES) as (keyof typeof BODIES)[]).slice(1),
);
const expected = fc.constantFrom(6, 7);
const step = <const Type, Fields extends object>(
  type: Type,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
) => fc.record<Fields>(fields).map((chosen) => ({ type, ...chosen }));

const edit = step("edit", { name, body });

export const steps = fc.oneof(
  { arbitrary: edit, weight: 4 },
  step("mend", {}),
  step("add a function", { body, expected: fc.option(expected) }),
  step("add a test", { name, expected }),
  step("flip an assertion", { withCode: fc.boolean() }),
  step("delete", { name, withTest: fc.boolean() }),
  step("delete a test", { name }),
  step("rename", { name, withImport: fc.boolean() }),
  step("change a mode", {}),
  step("configure", { how: fc.constantFrom("harmless", "breaking") }),
  step("document", {}),
);
export type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

/** A step whose subject an earlier one removed does nothing. */
function take(project: Project, next: Step): void {
  const { modules, tests } = project;
  const subject = "name" in next ? next.name : "price";
  const [module, test] = [modules[subject], tests[subject]];
  switch (next.type) {
    case "edit":
      if (module) module.body = next.body;
      break;
    case "mend":
      modules.audit = { file: "audit", body: "rewritten" };
      break;
    case "add a function":
      modules.tax = { file: "tax", body: next.body };
      if (next.expected) tests.tax = { imports: "tax", expects: { doubles: next.expected } };
      break;
    case "add a test":
      tests[subject] ??= { imports: module?.file ?? subject, expects: {} };
      tests[subject].expects.again = next.expected;
      break;
    case "flip an assertion":
      if (test) test.expects.doubles = 7;
      if (module && next.withCode) module.body = "wrong";
      break;
    case "delete":
      delete modules[subject];
      if (next.withTest) delete tests[subject];
      break;
    case "delete a test":
      delete tests[subject];
      break;
    case "rename":
      if (module) module.file = `new_${subject}`;
      if (test && next.withImport) test.imports = `new_${subject}`;
      break;
    case "change a mode":
      project.isScriptExecutable = false;
      break;
    case "configure":
      project.configuration = next.how;
      break;
    case "document":
      project.readme += "\nIt doubles numbers.\n";
  }
}

export function changed(project: Project, change: Step[]): Project {
  const copy = structuredClone(project);
  for (const next of change) take(copy, next);
  return copy;
}
