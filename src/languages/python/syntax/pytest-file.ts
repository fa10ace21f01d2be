import { indent } from "../../../core/source/lines.ts";
import { showTest } from "../../../core/source/show-test.ts";
import { SETS_TIME, type Staging } from "../../../core/source/staging.ts";
import { isDefinition, textOf } from "../../../core/source/statement.ts";
import type { Runnable, TestFileOptions } from "../../analysis.ts";
import { outlinePython } from "./outline.ts";
import { pythonStage } from "./world.ts";

const KEEPS_STATE = /^\w+(?::.*)? = |^class |^@|=\s*(?:\[\]|\{\}|set\(\))\s*[,)]/m;
const NEEDS_RUNNER =
  /^(?:@|class Test|class \w+\(.*TestCase\)|async def test|def test\w*\((?!\))|def (?:setup|teardown)_)/m;
const AWAITS_AT_TOP = /^(?!(?:async )?def |\s).*\bawait\b|^async (?:with|for) /m;

/** The first must open a file, and the second would end pytest as it collects. */
const NOT_FOR_PYTEST = /^from __future__ .*\n|^(?:unittest|pytest)\.main\(.*/gm;

/** The project need not be installed. The variable is for the tests that start another Python. */
const FINDS_SRC = `import os, sys

_src = os.path.join(os.path.dirname(os.path.abspath(__file__)), "src")
sys.path.insert(0, _src)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [_src, os.environ.get("PYTHONPATH")]))

`;

const RUN_AS_FILE = `def run_as_file(source, folder="."):
    """Has pytest run the source as a file of its own, so that it shares no state with other tests."""
    import os, subprocess, sys, tempfile

    root = os.path.dirname(os.path.abspath(__file__))
    os.makedirs(os.path.join(root, folder), exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=os.path.join(root, folder), prefix="test_", suffix=".py", encoding="utf-8") as file:
        file.write(source)
        file.flush()
        run = subprocess.run([sys.executable, "-m", "pytest", file.name], cwd=root, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout`;

export function pytestFile(
  bodies: Runnable[],
  options: TestFileOptions,
  staging: Staging | null,
): string {
  const { mainFile, names, source: main = "", label = "regression" } = options;
  const loading = staging ? pythonStage(staging, moduleOf(mainFile), options) : importOf(options);
  const header = (mainFile.startsWith("src/") ? FINDS_SRC : "") + loading;
  const [only, ...others] = bodies;
  const isFile = only?.form === "script" && definesTests(only.source) && !only.runs;
  if (
    isFile &&
    others.length === 0 &&
    !staging &&
    !AWAITS_AT_TOP.test(only.source) &&
    !usesLiveName(only.source, options)
  ) {
    const future = /^from __future__ .*\n/m.exec(only.source)?.[0] ?? "";
    return `${future}${header}\n\n${only.source.replace(NOT_FOR_PYTEST, "").trimEnd()}\n`.trimStart();
  }

  const tests = bodies.map((body, index) => {
    const name = bodies.length === 1 ? `test_${label}` : `test_${label}_${index + 1}`;
    let block = blockOf(body, options, staging);
    if (staging && !block.startsWith("run_as_file(")) {
      const opening = names
        .filter((each) => block.includes(each))
        .map((each) => `${each} = code.${each}`);
      if (SETS_TIME.test(block)) opening.push("world.stop_clock()");
      block = `with stage(${body.runs ? "run" : ""}) as (world, code):\n${nested([...opening, block].join("\n"))}`;
    }
    if (body.runs) block = `for run in range(${body.runs}):\n${nested(block)}`;
    return `def ${name}():\n${nested(block)}`;
  });
  const renews =
    !staging && others.length > 0 && KEEPS_STATE.test(main) && loading.startsWith("from ");
  const parts = [
    header,
    renews && renewalOf(options),
    tests.some((test) => test.includes("run_as_file(")) && RUN_AS_FILE,
    ...tests,
  ];
  return `${parts.filter(Boolean).join("\n\n\n")}\n`;
}

/** Indents all but the inside of a long string, which would change. */
function nested(block: string): string {
  return block
    .split(/(r'''[^]*?''')/)
    .map((piece, index) =>
      index % 2 === 1 ? piece : piece.replace(index === 0 ? /^(?=.)/gm : /(?<=\n)(?=.)/g, "    "),
    )
    .join("");
}

function quoted(source: string): string {
  return source.includes("'''") ? JSON.stringify(source) : `r'''\n${source}\n'''`;
}

/** A test's source as statements that can be indented into a function. */
function blockOf(body: Runnable, options: TestFileOptions, staging: Staging | null): string {
  if (body.form === "program") return programTest(body, options.mainFile);
  const source = showTest(body, "python");
  if (source.trimStart().startsWith(">>>")) {
    return [
      "import doctest",
      `test = doctest.DocTestParser().get_doctest(${quoted(source)}, {**globals(), **locals()}, "test", None, 0)`,
      "assert doctest.DocTestRunner().run(test).failed == 0",
    ].join("\n");
  }
  if (definesTests(source) && NEEDS_RUNNER.test(source)) {
    const folder = body.form === "script" ? body.path?.match(/.*(?=\/)/)?.[0] : undefined;
    const header = usesLiveName(source, options)
      ? `exec(open(${JSON.stringify(options.mainFile)}, encoding="utf-8").read())`
      : importOf(options);
    const loading = staging
      ? `f'import runpy\\nstaged = runpy.run_path({__file__!r})["stage"]()\\nworld, code = staged.__enter__()\\n${options.names.map((name) => `${name} = code.${name}\\n`).join("")}'`
      : JSON.stringify(`${header}\n`);
    return `run_as_file(${loading} + ${quoted(source.replace(NOT_FOR_PYTEST, ""))}${folder ? `, ${JSON.stringify(folder)}` : ""})`;
  }
  const whole = [source, ...uncalledTests(source, options.names)].join("\n");
  const awaits =
    AWAITS_AT_TOP.test(whole) || (/\bawait\b/.test(whole) && !whole.includes("async def"));
  if (awaits)
    return `import asyncio\n\nasync def steps():\n${indent(whole, "    ")}\n\nasyncio.run(steps())`;
  if (usesLiveName(source, options)) {
    const module = staging
      ? "code"
      : `__import__("importlib").import_module(${JSON.stringify(moduleOf(options.mainFile))})`;
    return [
      "from unittest.mock import patch",
      `main = ${module}`,
      'with patch.dict("sys.modules", __main__=main), patch.object(main, "__name__", "__main__"):',
      `    exec(${quoted(whole)}, vars(main))`,
    ].join("\n");
  }
  // These mean something else, or nothing, inside a function.
  const isFragile = /"""|'''|import \*|\bglobal |__future__|__name__ ==|globals\(\)/.test(whole);
  return isFragile
    ? `exec(${quoted(whole)}, {**globals(), **locals(), "__name__": "__main__"})`
    : whole;
}

/** The code or the test gives a new value to a name that both use, which an import would not show. */
function usesLiveName(test: string, { source = "", names }: TestFileOptions): boolean {
  const declared = `${source}\n${test}`
    .match(/(?<=^\s+global ).*/gm)
    ?.join(" ")
    .match(/\w+/g);
  const assigned = outlinePython(test).flatMap((each) =>
    each.kind === "variable" ? each.names : [],
  );
  const isLive = [...(declared ?? []), ...assigned].some((name) => names.includes(name));
  return isLive || test.includes("__main__.");
}

function uncalledTests(source: string, names: string[]): string[] {
  const statements = outlinePython(source);
  return statements.filter(isDefinition).flatMap((definition) => {
    const [name = ""] = definition.names;
    if (!/^(?:test|check$)/.test(name) || statements.some(({ uses }) => uses.includes(name)))
      return [];
    const parameter = /\((\w*)/.exec(textOf(definition, source.split("\n")))?.[1] ?? "";
    return `${name}(${parameter === "" || names.includes(parameter) ? parameter : names[0]})`;
  });
}

function renewalOf({ mainFile, names }: TestFileOptions): string {
  return `def setup_function():
    """Each test starts with the code newly loaded."""
    import importlib

    code = importlib.reload(importlib.import_module(${JSON.stringify(moduleOf(mainFile))}))
    globals().update({name: getattr(code, name) for name in ${JSON.stringify(names)}})`;
}

function moduleOf(mainFile: string): string {
  return mainFile
    .replace(/(\/__init__)?\.py$/, "")
    .replace(/^src\/(?=.+\/)/, "")
    .replaceAll("/", ".");
}

function importOf({ mainFile, names, source = "" }: TestFileOptions): string {
  if (names.length === 0) return "";
  const path = JSON.stringify(mainFile);
  const bindings = names.map((name) => `${name} = _module["${name}"]`);
  const readsInput = outlinePython(source).some(
    (each) =>
      !isDefinition(each) &&
      each.kind !== "guard" &&
      /\binput\(|\bstdin\b|\bargv\b/.test(textOf(each, source.split("\n"))),
  );
  if (readsInput) {
    return `import ast, contextlib, io, unittest.mock

# ${mainFile} reads input as it loads, so the statements that need some are stepped over.
_module = {"__name__": "code"}
with open(${path}, encoding="utf-8") as _file, unittest.mock.patch("sys.stdin", io.StringIO()):
    for _statement in ast.parse(_file.read()).body:
        with contextlib.suppress(Exception, SystemExit):
            exec(compile(ast.Module([_statement], []), ${path}, "exec"), _module)
${bindings.join("\n")}`;
  }
  const module = moduleOf(mainFile);
  if (module.split(".").every((part) => /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(part))) {
    return `from ${module} import ${names.join(", ")}`;
  }
  return ["import runpy\n", `_module = runpy.run_path(${path})`, ...bindings].join("\n");
}

function programTest(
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

export function definesTests(source: string): boolean {
  return /^(?:(?:async )?def test|class Test|class \w+\(.*TestCase\))/m.test(source);
}
