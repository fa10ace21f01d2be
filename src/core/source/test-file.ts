import type { Place } from "../record/intake.ts";
import type { TestBody } from "../record/test.ts";
import { outline } from "./definitions.ts";
import { hasParser } from "./language.ts";
import { indent } from "./lines.ts";
import { usesPage, usesReact } from "./page.ts";
import { showTest } from "./show-test.ts";
import {
  accessorsOf,
  comparingByValue,
  pythonStage,
  scriptStage,
  SETS_TIME,
  type Staging,
  stagingOf,
} from "./staging.ts";
import { PYTHON_TABLES } from "./world/world-source.ts";

const IMPORT = /^import\b(?![ ]?[(.])[^"']*["'][^"'\n]*["'];?\n?/gm;
const TESTING_LIBRARY = ["render", "renderHook", "act", "screen", "fireEvent", "waitFor", "within"];

export interface TestFileOptions {
  language: string;
  mainFile: string;
  /** The main file's top-level names. Those that a test mentions are imported. */
  names: string[];
  /** The main file's text, which shows how its names are exported and which are coroutines. */
  source?: string;
  /** What the tests are named after. The default is `regression`. */
  label?: string;
  /** For JavaScript and TypeScript, in place of node:test. */
  vitest?: boolean;
  harness?: string;
  place?: Place;
}

const PLAIN_NOTATION = "These are in the jury's notation. Adapt them to your test framework.";

type Runnable = Extract<TestBody, { form: "call" | "script" | "program" }>;

/** Where `testFile`'s text belongs: in the project's root. */
export function testFilePath(language: string, mainFile: string): string {
  const stem = mainFile.replace(/\/__init__\.py$/, ".py").replace(/^.*\/|\.\w+$/g, "");
  if (language === "python") return `test_${stem.replaceAll("-", "_")}.py`;
  if (!hasParser(language)) return `${stem}-tests.txt`;
  if (/\.[jt]sx$/.test(mainFile)) return `${stem}.test${mainFile.slice(-4)}`;
  return `${stem}.test.${language === "typescript" ? "mts" : "mjs"}`;
}

/** A pytest or node:test file for the project's root. A project's own tests are left out. */
export function testFile(bodies: TestBody[], options: TestFileOptions): string {
  const { language, source = "", harness = "" } = options;
  const runnable = bodies.filter((body) => body.form !== "project" && body.form !== "suite");
  const text = runnable.map((body) => showTest(body, language)).join("\n\n");
  if (!hasParser(language)) return `${PLAIN_NOTATION}\n\n${text}\n`;
  const words = new Set(text.split(/[^\p{ID_Continue}$]+/u));
  // Python exports every name, and a test may use the main file's constants and imports too.
  const others = language === "python" ? outline(language, `${harness}\n${source}`) : [];
  const shared = others.filter(
    ({ kind, uses }) =>
      kind !== "other" &&
      kind !== "guard" &&
      (kind !== "variable" || !uses.some((name) => options.names.includes(name))),
  );
  const names = [...new Set([...options.names, ...shared.flatMap((each) => each.names)])];
  const write = language === "python" ? pytestFile : nodeTestFile;
  const staging = stagingOf(text, options);
  return write(runnable, { ...options, names: names.filter((name) => words.has(name)) }, staging);
}

function pytestFile(bodies: Runnable[], options: TestFileOptions, staging: Staging | null): string {
  const { mainFile, names, source: main = "", harness = "", label = "regression" } = options;
  const hasTables = /\b(?:numpy|pandas)\b/.test(main + harness);
  const isAsync = (body: Runnable): boolean =>
    body.form === "call" && main.includes(`async def ${/^[\w.]*?(\w+)\(/.exec(body.call)?.[1]}(`);
  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? `test_${label}` : `test_${label}_${index + 1}`;
    const source =
      body.form === "program"
        ? pythonProgramTest(body, mainFile)
        : showTest(isAsync(body) ? awaited(body) : body, "python");
    let block = pythonBlock(hasTables ? comparingByValue(source) : source);
    if (staging) {
      const used = names.filter((each) => source.includes(each));
      const opening = used.map((each) => `${each} = code.${each}`);
      if (SETS_TIME.test(source)) opening.push("world.stop_clock()");
      const header = `with stage(${body.runs ? "run" : ""}) as (world, code):`;
      block = `${header}\n${indent([...opening, block].join("\n"), "    ")}`;
    }
    if (body.runs) block = `for run in range(${body.runs}):\n${indent(block, "    ")}`;
    return `def ${name}():\n${indent(block, "    ")}`;
  });
  const header = staging
    ? pythonStage(staging, moduleParts(mainFile).join("."), options)
    : pythonImport(mainFile, names);
  const parts = [header, hasTables && PYTHON_TABLES.trimEnd(), ...tests];
  return `${parts.filter(Boolean).join("\n\n\n")}\n`;
}

/** A test's source as statements that can be indented into a function. */
function pythonBlock(source: string): string {
  // A string that spans lines would change if it were indented, and `import *` must be at the top level.
  const isFragile = /"""|'''|import \*/.test(source);
  if (isFragile) return `exec(${JSON.stringify(source)}, {**globals(), **locals()})`;
  if (!/\bawait\b/.test(source) || /\basync def\b/.test(source)) return source;
  return `import asyncio\n\nasync def steps():\n${indent(source, "    ")}\n\nasyncio.run(steps())`;
}

function moduleParts(mainFile: string): string[] {
  return mainFile
    .replace(/(\/__init__)?\.py$/, "")
    .replace(/^src\/(?=.+\/)/, "")
    .split("/");
}

function pythonImport(mainFile: string, names: string[]): string {
  if (names.length === 0) return "";
  const parts = moduleParts(mainFile);
  if (parts.every((part) => /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(part))) {
    return `from ${parts.join(".")} import ${names.join(", ")}`;
  }
  const bindings = names.map((name) => `${name} = _module["${name}"]`);
  return [
    "import runpy\n",
    `_module = runpy.run_path(${JSON.stringify(mainFile)})`,
    ...bindings,
  ].join("\n");
}

function pythonProgramTest(
  { stdin, prints }: Extract<Runnable, { form: "program" }>,
  mainFile: string,
): string {
  return [
    "import subprocess, sys",
    `command = [sys.executable, ${JSON.stringify(mainFile)}]`,
    `run = subprocess.run(command, input=${JSON.stringify(stdin)}, capture_output=True, text=True)`,
    "assert run.returncode == 0, run.stderr",
    ...(prints === undefined
      ? []
      : [`assert run.stdout.strip() == ${JSON.stringify(prints.trim())}`]),
  ].join("\n");
}

function nodeTestFile(
  bodies: Runnable[],
  options: TestFileOptions,
  staging: Staging | null,
): string {
  const { language, names, source: main, harness = "", label = "regression" } = options;
  const isAsync = main === undefined || /\basync\b|Promise|\.then\(/.test(main);
  const imports = new Set<string>();
  const hoisted = (source: string): string =>
    source.replace(IMPORT, (statement) => {
      if (!/^import assert |["'](?:node:test|vitest)["']/.test(statement))
        imports.add(statement.trim());
      return "";
    });

  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? label : `${label} ${index + 1}`;
    let block =
      body.form === "program"
        ? nodeProgramTest(body, options.mainFile)
        : hoisted(showTest(isAsync ? awaited(body) : body, language));
    if (staging) {
      const opening = `const { ${names.join(", ")} } = await stage(${body.runs ? "run" : ""});`;
      block = `${opening}\n${SETS_TIME.test(block) ? "world.stopClock();\n" : ""}${block}`;
    }
    if (body.runs) block = `for (let run = 0; run < ${body.runs}; run++) ${braced(block)}`;
    return `test("${name}", async () => ${braced(block)});`;
  });

  const loading = nodeImport(options, staging !== null)
    .map(hoisted)
    .filter(Boolean);
  const shared = `Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(${accessorsOf(language, harness)}));`;
  const stage =
    staging && scriptStage(staging, harness && `${hoisted(harness)}\n${shared}`, loading, names);
  const parts = [stage ?? loading.join("\n"), ...tests].filter(Boolean);
  return `${[nodeHeader(parts.join("\n"), [...imports], options), ...parts].join("\n\n")}\n`;
}

function braced(block: string): string {
  return `{\n${block.includes("`") ? block : indent(block, "  ")}\n}`;
}

/** Node's own runner has no DOM and cannot read JSX, so a page's tests are vitest's. */
function nodeHeader(rest: string, imports: string[], options: TestFileOptions): string {
  const code = `${options.source}\n${options.harness}`;
  const isReact = usesReact(code);
  const blocks = isReact || rest.includes("afterEach(") ? "{ afterEach, test }" : "{ test }";
  const lacks = (name: string): boolean => !imports.some((each) => each.split(/\W/).includes(name));
  const helpers = ["cleanup", ...TESTING_LIBRARY.filter((name) => rest.includes(name))].filter(
    lacks,
  );
  const needsRequire = /(?<![\w.])require\(/.test(rest);
  return [
    usesPage(code) && "// @vitest-environment jsdom",
    'import assert from "node:assert";',
    `import ${blocks} from "${options.vitest || usesPage(code) ? "vitest" : "node:test"}";`,
    isReact && lacks("React") && 'import React from "react";',
    isReact && `import { ${helpers.join(", ")} } from "@testing-library/react";`,
    ...imports,
    needsRequire &&
      'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    isReact && "afterEach(cleanup);",
  ]
    .filter(Boolean)
    .join("\n");
}

/** A call's promise is awaited in a check, so it is here. */
function awaited(body: Runnable): Runnable {
  return body.form === "call" && !body.call.startsWith("await ")
    ? { ...body, call: `await ${body.call}` }
    : body;
}

/** A late import runs once the world and the harness are in place. */
function nodeImport({ mainFile, names, source }: TestFileOptions, isLate: boolean): string[] {
  if (names.length === 0) return [];
  const [path, list] = [JSON.stringify(`./${mainFile}`), names.join(", ")];
  if (
    source !== undefined &&
    !/^export\b|\bexports\b/m.test(source) &&
    !/^import\b/m.test(source)
  ) {
    const text = `readFileSync(new URL(${path}, import.meta.url), "utf8")`;
    const isTyped = /\.[cm]?ts$/.test(mainFile);
    return [
      'import { readFileSync } from "node:fs";',
      `import { createRequire${isTyped ? ", stripTypeScriptTypes" : ""} } from "node:module";`,
      `// ${mainFile} exports nothing, so its names are taken from its text.`,
      `const code = ${isTyped ? `stripTypeScriptTypes(${text})` : text};`,
      `const load = new Function("require", "module", \`\${code}\\nreturn { ${list} };\`);`,
      `const { ${list} } = load(createRequire(import.meta.url), {});`,
    ];
  }
  const sole =
    /(?:^export default|\bmodule\.exports =) (?:async )?(?:function |class )?([\w$]+)/m.exec(
      source ?? "",
    )?.[1];
  if (isLate) {
    const bound = names.map((name) => (name === sole ? `default: ${name}` : name));
    return [`const { ${bound.join(", ")} } = await import(${path});`];
  }
  if (sole && names.length === 1 && names[0] === sole) return [`import ${sole} from ${path};`];
  return [
    `import { ${names.map((name) => (name === sole ? `default as ${name}` : name)).join(", ")} } from ${path};`,
  ];
}

function nodeProgramTest(
  { stdin, prints }: Extract<Runnable, { form: "program" }>,
  mainFile: string,
): string {
  const run = `execFileSync(process.execPath, [${JSON.stringify(mainFile)}], { input: ${JSON.stringify(stdin)} })`;
  const check =
    prints === undefined
      ? `${run};`
      : `const output = ${run};\nassert.strictEqual(String(output).trim(), ${JSON.stringify(prints.trim())});`;
  return `const { execFileSync } = await import("node:child_process");\n${check}`;
}
