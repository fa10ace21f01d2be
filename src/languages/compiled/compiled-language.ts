import { type Code, type Language, RUNNER_FOLDER, filesIn, type Runner } from "../language.ts";
import { BUILD_FOLDER, type Definition } from "./definition.ts";
import { finish } from "./finish.ts";
import { writeLiteral } from "./literals.ts";
import { planOf, readerOf } from "./read.ts";

const FILES = filesIn(
  RUNNER_FOLDER,
  import.meta.glob<string>("./runner/*.mjs", { query: "?raw", import: "default", eager: true }),
);

function runnerFor(definition: Definition, code: Code): Runner {
  const { files, main, ...commands } = definition.layout(code);
  const signatures = Object.values(code.sources).flatMap((source) =>
    readerOf(definition).signatures(source),
  );
  const runs = code.bodies.map((body, index) => {
    return { definition, code, main, body, plan: planOf(definition, signatures, body, index) };
  });
  const tests = runs.map(({ plan: { steps } }) => {
    const blank = definition.test(
      { index: steps.index, setup: "", watched: [], isVoid: true },
      code,
    );
    return { ...definition.test(steps, code), blank: blank.source };
  });
  const built = [
    ...Object.entries(files),
    ...tests.map(({ path, source }) => [path, source] as const),
  ];
  const plan = { ...commands, tests, diagnostic: definition.diagnostic.source };
  const serve = ["node", `${RUNNER_FOLDER}/serve.mjs`];
  return {
    files: {
      ...FILES,
      ...Object.fromEntries(built.map(([path, source]) => [`${BUILD_FOLDER}/${path}`, source])),
      [`${RUNNER_FOLDER}/plan.json`]: JSON.stringify(plan),
    },
    build: ["node", `${RUNNER_FOLDER}/build.mjs`],
    serve,
    program: [...serve, "program"],
    env: definition.env ?? {},
    finish: (report, index) => (runs[index] ? finish(report, runs[index]) : report),
  };
}

export function compiledLanguage(definition: Definition): Language {
  return {
    // The compiler may take more than the tests are allowed.
    spareMemoryMb: 512,
    ...definition,
    runner: (code) => runnerFor(definition, code),
    prepareTest: (body, index) => ({ ...body, index }),
    write: (value) => writeLiteral(definition.spelling, value),
    ...readerOf(definition),
  };
}
