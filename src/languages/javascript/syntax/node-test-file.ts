import { indent } from "../../../core/source/lines.ts";
import { usesPage, usesReact } from "./page.ts";
import { showTest } from "../../../core/source/show-test.ts";
import { SETS_TIME, type Staging } from "../../../core/source/staging.ts";
import { textOf } from "../../../core/source/statement.ts";
import { TEST_BLOCK } from "../../../core/source/test-step.ts";
import type { Runnable, TestFileOptions } from "../../analysis.ts";
import { outlineScript } from "./outline.ts";
import { accessorsOf, SCRIPT_EXPECT, scriptStage } from "./world.ts";

const IMPORT = /^import\b(?![ ]?[(.])[^"']*["'][^"'\n]*["'];?\n?/gm;
const TESTING_LIBRARY = ["render", "renderHook", "act", "screen", "fireEvent", "waitFor", "within"];

const FRAMEWORK = /["'](?:node:test|vitest|chai|mocha|@jest\/globals)["']/;
const KEEPS_STATE =
  /^(?:export )?(?:let |var |const \w+ = (?:[[{]|new |\w+\()(?<!require\())|^\s+static /m;
/** What a test may use unimported, and what node:test and Vitest call it. */
const BLOCKS = [
  ...["describe", "it", "suite", "beforeEach", "afterEach"].map((name) => [name, name, name]),
  ["context", "describe", "describe"],
  ["before", "before", "beforeAll"],
  ["after", "after", "afterAll"],
  ["beforeAll", "before", "beforeAll"],
  ["afterAll", "after", "afterAll"],
];

export function nodeTestFile(
  bodies: Runnable[],
  given: TestFileOptions,
  staging: Staging | null,
): string {
  const { language, mainFile, source: main = "", harness = "", label = "regression" } = given;
  const imports = new Set<string>();
  const hoisted = (source: string): string =>
    source.replace(IMPORT, (statement) => {
      const own = /^import assert from ["'](?:node:)?assert(\/strict)?["']/.exec(statement);
      if (own?.[1]) return 'const assert = process.getBuiltinModule("assert/strict");\n';
      if (!own && !FRAMEWORK.test(statement)) imports.add(statement.trim());
      return "";
    });
  // The header gives every test the code's names.
  const isGiven = (statement: string): boolean =>
    /^import \{(?![^}]* as )/.test(statement) &&
    statement.includes(`./${mainFile.replace(/\.\w+$/, "")}`);
  const withoutImports = (source: string): string =>
    hoisted(source.replace(IMPORT, (statement) => (isGiven(statement) ? "" : statement)));

  const blocks = bodies.map((body) =>
    body.form === "program"
      ? programTest(body, mainFile)
      : withoutImports(sourceOf(body, language)),
  );
  const imported = outlineScript(language, [...imports].join("\n")).flatMap(({ names }) => names);
  const names = given.names.filter((name) => !imported.includes(name));
  const options = { ...given, names };
  const isLive = sharesVariables(blocks.join("\n"), options);
  const bound = isLive ? [] : names;
  const renews =
    staging !== null || (bodies.length > 1 && names.length > 0 && KEEPS_STATE.test(main));

  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? label : `${label} ${index + 1}`;
    let block = blocks[index] ?? "";
    const opener = TEST_BLOCK.test(block) ? "describe" : "test";
    if (renews) {
      const declared = outlineScript(language, block).flatMap((each) => each.names);
      const binding = `const { ${names.filter((each) => !declared.includes(each)).join(", ")} } = `;
      const opening = `${isLive ? "" : binding}await stage(${body.runs && staging ? "run" : ""});`;
      block = `${opening}\n${SETS_TIME.test(block) ? "world.stopClock();\n" : ""}${block}`;
    }
    if (body.runs) block = `for (let run = 0; run < ${body.runs}; run++) ${braced(block)}`;
    return `${opener}("${name}", async () => ${braced(block)});`;
  });

  const loading = loadingOf(options, renews, isLive).map(hoisted).filter(Boolean);
  const shared = `Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(${accessorsOf(language, harness)}));`;
  const renewal = `/** Each test starts with the code newly loaded. */\nasync function stage() ${braced([...loading, `return { ${bound.join(", ")} };`].join("\n"))}`;
  const stage = staging
    ? scriptStage(staging, harness && `${hoisted(harness)}\n${shared}`, loading, bound)
    : renews && renewal;
  const parts = [stage || loading.join("\n"), ...tests].filter(Boolean);
  const needsNode = bodies.some((body) => /node:test|\(t\) =>/.test(showTest(body, language)));
  const header = headerOf(parts.join("\n"), [...imports], {
    ...options,
    vitest: options.vitest && !needsNode,
  });
  return `${[header, ...parts].join("\n\n")}\n`;
}

/** The test as it runs from the root, with a call of each test function that it only defines. */
function sourceOf(body: Runnable, language: string): string {
  const source = showTest(body, language);
  const statements = outlineScript(language, source);
  const calls = statements
    .filter(
      ({ kind, names: [name = ""] }) =>
        kind === "function" &&
        /^(?:test|check$|runTests)/.test(name) &&
        !statements.some(({ uses }) => uses.includes(name)),
    )
    .map(({ names }) => `await ${names[0]}();`);
  const lines = source.split("\n");
  const frameworks = statements.filter(
    (each) => each.kind === "import" && FRAMEWORK.test(textOf(each, lines)),
  );
  const kept = lines.filter(
    (_, index) =>
      !frameworks.some(({ startLine, endLine }) => startLine <= index + 1 && index < endLine),
  );
  const path = (body.form === "script" && body.path) || "";
  return [...kept, ...calls]
    .join("\n")
    .replace(
      /(?<=(?:from |require\(|import\()["'])\.\.?\/[^"']*/g,
      (specifier) => `.${decodeURI(new URL(specifier, `file:///${path}`).pathname)}`,
    );
}

function braced(block: string): string {
  return `{\n${block.includes("`") ? block : indent(block, "  ")}\n}`;
}

/** Node's own runner has no DOM and cannot read JSX, so a page's tests are vitest's. */
function headerOf(rest: string, imports: string[], options: TestFileOptions): string {
  const code = `${options.source}\n${options.harness}`;
  const isReact = usesReact(code);
  const isVitest = options.vitest || usesPage(code);
  const uses = (name = ""): boolean => new RegExp(`(?<![\\w$.])${name}[.(]`).test(rest);
  const blocks = BLOCKS.filter(
    ([name = ""]) =>
      !options.names.includes(name) && (uses(name) || (isReact && name === "afterEach")),
  )
    .map(([name, ...known]) => [known[Number(isVitest)], name])
    .map(([known, name]) => (known === name ? name : `${known} as ${name}`));
  const extra = isVitest ? "expect" : "mock";
  const framework = [...blocks, ...(uses(extra) ? [extra] : []), "test"].join(", ");
  const lacks = (name: string): boolean => !imports.some((each) => each.split(/\W/).includes(name));
  const helpers = ["cleanup", ...TESTING_LIBRARY.filter((name) => rest.includes(name))].filter(
    lacks,
  );
  const needsRequire = uses("require");
  return [
    usesPage(code) && "// @vitest-environment jsdom",
    'import assert from "node:assert";',
    `import { ${framework} } from "${isVitest ? "vitest" : "node:test"}";`,
    isReact && lacks("React") && 'import React from "react";',
    isReact && `import { ${helpers.join(", ")} } from "@testing-library/react";`,
    ...imports,
    needsRequire &&
      'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    /\bmodule\b(?!")/.test(rest) &&
      needsRequire &&
      "const module = (require.main = { exports: {} });",
    rest.includes("__dirname") && "const __dirname = import.meta.dirname;",
    rest.includes("console.assert(") && "// Node's own only prints.\nconsole.assert = assert.ok;",
    !isVitest &&
      uses("expect") &&
      `\n${SCRIPT_EXPECT.replace("export ", "")}\nconst expect = makeExpect(assert, (part) => assert.fail("This needs " + part));`,
    isReact && "afterEach(cleanup);",
  ]
    .filter(Boolean)
    .join("\n");
}

const MODULE_SYNTAX = /^(?:export|import)\b/m;

/** The tests read a variable of a script's, or assign one of its names, which a copy would not carry over. */
function sharesVariables(
  tests: string,
  { language, names, source = "" }: TestFileOptions,
): boolean {
  const lines = source.split("\n");
  const variables = outlineScript(language, source)
    .filter((statement) => /^(?:let|var) /.test(textOf(statement, lines)))
    .flatMap((statement) => statement.names);
  const assigned: string[] = tests.match(/(?<![\w$.]|(?:const|let|var) )[\w$]+(?= =[^=>])/g) ?? [];
  return (
    !MODULE_SYNTAX.test(source) &&
    names.some((name) => variables.includes(name) || assigned.includes(name))
  );
}

/** A late import runs once the world and the harness are in place. */
function loadingOf(
  { language, mainFile, names, source }: TestFileOptions,
  isLate: boolean,
  isLive: boolean,
): string[] {
  if (names.length === 0) return [];
  const [path, list] = [JSON.stringify(`./${mainFile}`), names.join(", ")];
  const exported = source
    ?.match(/\bexports\b(?: = \{[^}]*|.*)/g)
    ?.join(" ")
    .match(/[\w$]+/g) ?? ["exports"];
  const isScript = source !== undefined && !MODULE_SYNTAX.test(source);
  if (isScript && (isLive || names.some((name) => !exported.includes(name)))) {
    const loaded = "load(createRequire(import.meta.url), { exports: {} }, {})";
    const text = `readFileSync(new URL(${path}, import.meta.url), "utf8")`;
    const isTyped = /\.[cm]?ts$/.test(mainFile);
    return [
      'import { readFileSync } from "node:fs";',
      `import { createRequire${isTyped ? ", stripTypeScriptTypes" : ""} } from "node:module";`,
      `// ${mainFile} does not export all these names, so they are taken from its text.`,
      `const code = ${isTyped ? `stripTypeScriptTypes(${text})` : text};`,
      `const load = new Function("require", "module", "exports", \`\${code}\\nreturn ${isLive ? accessorsOf(language, source, names) : `{ ${list} }`};\`);`,
      isLive
        ? `Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(${loaded}));`
        : `const { ${list} } = ${loaded};`,
    ];
  }
  const sole =
    /(?:^export default|\bmodule\.exports =) (?:async )?(?:function |class )?([\w$]+)/m.exec(
      source ?? "",
    )?.[1];
  if (isLate) {
    const bound = names.map((name) => (name === sole ? `default: ${name}` : name));
    return isScript
      ? [
          `delete require.cache[require.resolve(${path})];`,
          `const ${sole && names.includes(sole) ? sole : `{ ${list} }`} = require(${path});`,
        ]
      : [`const { ${bound.join(", ")} } = await import(${path} + "?" + crypto.randomUUID());`];
  }
  if (sole && names.length === 1 && names[0] === sole) return [`import ${sole} from ${path};`];
  return [
    `import { ${names.map((name) => (name === sole ? `default as ${name}` : name)).join(", ")} } from ${path};`,
  ];
}

function programTest(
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
