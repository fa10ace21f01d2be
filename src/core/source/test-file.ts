import type { Place } from "../record/intake.ts";
import type { TestBody } from "../record/test.ts";
import { indent } from "./lines.ts";
import { showTest } from "./show-test.ts";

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

type Runnable = Extract<TestBody, { form: "call" | "script" | "program" }>;

/** Where `testFile`'s text belongs: in the project's root. */
export function testFilePath(language: string, mainFile: string): string {
  const stem = mainFile.replace(/\/__init__\.py$/, ".py").replace(/^.*\/|\.\w+$/g, "");
  if (language === "python") return `test_${stem.replaceAll("-", "_")}.py`;
  if (/\.[jt]sx$/.test(mainFile)) return `${stem}.test${mainFile.slice(-4)}`;
  return `${stem}.test.${language === "typescript" ? "mts" : "mjs"}`;
}

/** A pytest or node:test file for the project's root. A project's own tests are left out. */
export function testFile(bodies: TestBody[], options: TestFileOptions): string {
  const runnable = bodies.filter((body) => body.form !== "project" && body.form !== "suite");
  const write = options.language === "python" ? pytestFile : nodeTestFile;
  const words = new Set(
    runnable.flatMap((body) => showTest(body, options.language).split(/[^\p{ID_Continue}$]+/u)),
  );
  return write(runnable, {
    ...options,
    names: [...new Set(options.names)].filter((name) => words.has(name)),
  });
}

function pytestFile(
  bodies: Runnable[],
  { mainFile, names, source: main = "", label = "regression" }: TestFileOptions,
): string {
  const isAsync = (body: Runnable): boolean =>
    body.form === "call" && main.includes(`async def ${/^[\w.]*?(\w+)\(/.exec(body.call)?.[1]}(`);
  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? `test_${label}` : `test_${label}_${index + 1}`;
    const source =
      body.form === "program"
        ? pythonProgramTest(body, mainFile)
        : showTest(isAsync(body) ? awaited(body) : body, "python");
    // A string that spans lines would change if it were indented, and `import *` must be at the top level.
    const isFragile = /"""|'''|import \*/.test(source);
    if (isFragile) return `def ${name}():\n    exec(${JSON.stringify(source)}, dict(globals()))`;
    if (!/\bawait\b/.test(source) || /\basync def\b/.test(source))
      return `def ${name}():\n${indent(source, "    ")}`;
    return `def ${name}():\n    import asyncio\n\n    async def run():\n${indent(source, "        ")}\n\n    asyncio.run(run())`;
  });
  return `${[pythonImport(mainFile, names), ...tests].filter(Boolean).join("\n\n\n")}\n`;
}

function pythonImport(mainFile: string, names: string[]): string {
  if (names.length === 0) return "";
  const parts = mainFile
    .replace(/(\/__init__)?\.py$/, "")
    .replace(/^src\/(?=.+\/)/, "")
    .split("/");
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

function nodeTestFile(bodies: Runnable[], options: TestFileOptions): string {
  const { label = "regression" } = options;
  const isAsync = options.source === undefined || /\basync\b|Promise|\.then\(/.test(options.source);
  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? label : `${label} ${index + 1}`;
    const source =
      body.form === "program"
        ? nodeProgramTest(body, options.mainFile)
        : showTest(isAsync ? awaited(body) : body, options.language);
    return `test("${name}", async () => {\n${source.includes("`") ? source : indent(source, "  ")}\n});`;
  });
  const header = [
    'import assert from "node:assert";',
    options.vitest ? 'import { test } from "vitest";' : 'import test from "node:test";',
    ...nodeImport(options),
  ];
  return `${[header.join("\n"), ...tests].join("\n\n")}\n`;
}

/** A call's promise is awaited in a check, so it is here. */
function awaited(body: Runnable): Runnable {
  return body.form === "call" && !body.call.startsWith("await ")
    ? { ...body, call: `await ${body.call}` }
    : body;
}

function nodeImport({ mainFile, names, source }: TestFileOptions): string[] {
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
      `\n// ${mainFile} exports nothing, so its names are taken from its text.`,
      `const code = ${isTyped ? `stripTypeScriptTypes(${text})` : text};`,
      `const load = new Function("require", "module", \`\${code}\\nreturn { ${list} };\`);`,
      `const { ${list} } = load(createRequire(import.meta.url), {});`,
    ];
  }
  const sole =
    /(?:^export default|\bmodule\.exports =) (?:async )?(?:function |class )?([\w$]+)/m.exec(
      source ?? "",
    )?.[1];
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
