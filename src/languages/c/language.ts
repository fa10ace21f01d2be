import type { Frame } from "../../core/record/intake.ts";
import { masked } from "../../core/source/lexing.ts";
import { showInput } from "../../core/source/show-test.ts";
import { compiledLanguage } from "../compiled/compiled-language.ts";
import { BUILD_FOLDER, type Layout, mainSource } from "../compiled/definition.ts";
import type { Code, Language, RunnableBody, Runner } from "../language.ts";
import build from "./build.sh?raw";
import { compared, whyInvalid, withLengths } from "./calls.ts";
import { type Dialect, wordsIn } from "./dialect.ts";
import driver from "./driver.h?raw";
import { explained } from "./explain.ts";
import runtime from "./runtime.c?raw";
import { outline } from "./syntax/definitions.ts";
import { forSearch, types } from "./types.ts";
import { type Subject, subjectOf, writeTest } from "./write-test.ts";

const LACKING =
  /fatal error: '?([^\s:']+)(?:: No such file|' file not found)|undefined reference to `(.*?)'/;
const ENV = {
  // LeakSanitizer has to trace the process, which a sandbox may forbid.
  ASAN_OPTIONS:
    "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:quarantine_size_mb=32:alloc_dealloc_mismatch=0",
  UBSAN_OPTIONS: "print_stacktrace=1",
};

/** A snippet with no `#include` at all is given the library's names that it uses. */
function preludeOf(code: Code, subject: Subject, dialect: Dialect): string[] {
  if (/^\s*#\s*include/m.test(mainSource(code))) return [];
  const redefined =
    subject.code.match(/(?<=#\s*define |\btypedef [^;]*)\b(?:bool|true|false)\b/g) ?? [];
  const own = [...subject.names, ...subject.methods, ...redefined];
  return dialect.libraryFor(masked(dialect.name, mainSource(code)), own.join(" "));
}

/** One unit holds the code and all its tests, so that a test can call a static function. */
function layoutOf(code: Code, subject: Subject, dialect: Dialect): Layout {
  const { compiler, unit, newerStandard = "" } = dialect;
  const tests = code.bodies.map((_, index) => `jury_test_${index}`);
  const lines = [
    driver,
    dialect.driver ?? "",
    ...preludeOf(code, subject, dialect),
    '#include "jury_harness.h"',
    `#include "${code.mainFile}"`,
    ...tests.map((name) => `#include "${name}.h"`),
    `static jury_status (*const jury_tests[])(void) = {${[...tests, "0"].join(", ")}};`,
    dialect.start("jury_start(jury_tests)"),
  ];
  const quoted = `'${code.mainFile.replaceAll("'", "'\\''")}'`;
  return {
    main: "jury_code",
    files: {
      [unit]: `${lines.join("\n")}\n`,
      "jury_harness.h": code.harness ?? "",
      "jury_runtime.c": runtime,
      "build.sh": build,
    },
    compile: `sh build.sh ${compiler} ${unit} ${quoted} ${newerStandard}`,
    run: [`./${BUILD_FOLDER}/program`],
    program: [`./${BUILD_FOLDER}/program`],
    checked: [`./${BUILD_FOLDER}/checked`],
  };
}

/** The first line of the function by which a test enters the code. */
function entryOf(body: RunnableBody, code: Code): Frame[] {
  const words = wordsIn(body.form === "program" ? "main" : showInput(body));
  return outline(mainSource(code))
    .filter(({ names }) => words.has(names[0] ?? ""))
    .map(({ names: [name = null], startLine }) => ({ path: code.mainFile, line: startLine, name }))
    .slice(0, 1);
}

/** C or C++. Each result is that of a plain build, and a build with sanitizers repeats the run. */
export function languageOf(dialect: Dialect): Language {
  const compiled = (subject: Subject): Language =>
    compiledLanguage({
      ...types,
      name: dialect.name,
      toolchain: dialect.compiler,
      sourcePath: dialect.sourcePath,
      env: ENV,
      reservesMemory: true,
      fault: 'if (1) { __builtin_printf("planted" "fault\\n"); __builtin_exit(97); }',
      // An error in a template is placed at the line that asked for it.
      diagnostic:
        /(?<![^\s/])(?<path>[^\s:/]+):(?<line>\d+):(?:\d+: +(?:required from here[^]*?)?(?:fatal )?error: |\S* undefined reference ).*/,
      frame: /(?!)/,
      layout: (code) => layoutOf(code, subject, dialect),
      test: (steps, code) => ({
        path: `jury_test_${steps.index}.h`,
        source: writeTest(steps, code, subject, dialect),
      }),
    });
  const reader = compiled({ code: "", names: new Set(), methods: [] });

  function runner(given: Code): Runner {
    const signatures = Object.values(given.sources).flatMap((source) => reader.signatures(source));
    const code = { ...given, bodies: given.bodies.map((body) => withLengths(body, signatures)) };
    const subject = subjectOf(code, dialect);
    const plain = compiled(subject).runner(code);
    const headers = preludeOf(code, subject, dialect).flatMap((line) => /<.*>/.exec(line) ?? []);
    const completed =
      headers.length > 0
        ? `The code includes no header, so it was compiled with ${headers.join(", ")}.`
        : "";
    return {
      ...plain,
      finish({ printed, ...raw }, index) {
        const body = code.bodies[index];
        if (!body || !printed || raw.ending !== "finished") return raw;
        const invalid = whyInvalid(body, signatures);
        if (invalid) return { ...raw, blocked: invalid };
        const [, header, symbol] = LACKING.exec(printed.compileError ?? "") ?? [];
        if (header ?? (symbol && subject.code.includes(symbol.replace(/\(.*/, "")))) {
          return { ...raw, blocked: `It needs ${header ?? symbol}, which no file here provides.` };
        }
        const read = plain.finish?.({ ...raw, printed: { ...printed, stderr: "" } }, index) ?? raw;
        if (printed.lines === undefined) return read;
        const result =
          read.ending === "exit" ? { ...read, stderr: printed.stderr } : compared(read);
        const report = explained(result, printed, code, entryOf(body, code));
        return { ...report, unchecked: report.unchecked ?? (completed || undefined) };
      },
    };
  }

  return {
    ...reader,
    runner,
    signatures: (source) =>
      reader
        .signatures(source)
        .filter(({ name }) => name !== "main")
        .map(forSearch),
  };
}
