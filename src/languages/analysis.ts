import type { ZoneAndLocale } from "../core/record/intake.ts";
import type { TestBody } from "../core/record/test.ts";
import type { Steps } from "../core/source/code-step.ts";
import type { ErrorHandling } from "../core/source/error-handling.ts";
import type { Handling } from "../core/source/example-source.ts";
import type { Replacement } from "../core/source/lines.ts";
import type { Statement } from "../core/source/statement.ts";
import type { Step } from "../core/source/test-step.ts";

/**
 * What can be done with a language whose every statement is understood. Its outline lists all
 * statements, and not just definitions.
 */
export interface Analysis {
  parses: (source: string) => boolean;
  /** Whether a file may use the name without binding it. */
  isGlobal: (name: string) => boolean;
  /** As coverage sees them. Null where the source cannot be read. */
  steps: (source: string) => Steps | null;
  shape: (source: string) => Shape | null;
  errorHandling: (source: string) => ErrorHandling;
  /** Small faults to plant. Their offsets point into `code`, which has the source's lines. */
  faults: (source: string) => { code: string; edits: Replacement[] };
  /** The source up to the body of its only function, if a docstring or a comment says what that is for. */
  documentedHeader: (source: string, only: Statement) => string | undefined;
  modules: Modules;
  tests: Tests;
  editing: Editing;
}

export interface Shape {
  /** The lines, from 1, that hold code. */
  rows: number[];
  /** How deep each branch and loop lies. */
  depths: number[];
}

export interface Modules {
  /** As the source names them, at any depth: `os.path`, `.sibling`, `node:fs`, `lodash/fp`. */
  importedBy: (source: string) => string[];
  isStandard: (module: string) => boolean;
  /** The name of the module's file, without folders or an extension. */
  stemOf: (module: string) => string;
  /** The file beside a snippet's tests that this import means, if it means one. */
  localFile: (module: string) => string | undefined;
  /** The part of a module's name that names its package. */
  packageOf: (module: string) => string | undefined;
  installName?: (name: string) => string;
  /** The packages that source needs and does not import. */
  impliedBy: (source: string) => string[];
  /** The packages that code which is yet to be written is sure to import. */
  askedFor: (prose: string) => string[];
  /** The main file's name, where the task or the code calls for another than the default. */
  defaultFileFor?: (prose: string, code: string[]) => string | undefined;
  /** A test sees all of the main file's names, even those that it only imports. */
  sharesImports?: boolean;
}

export type Runnable = Extract<TestBody, { form: "call" | "script" | "program" }>;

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
  place?: ZoneAndLocale;
}

export interface Tests {
  steps: (source: string) => Step[];
  withoutBrokenLines: (source: string) => string;
  /** Rewrites assertions that a model wrote in another language's form. */
  withOwnAssertions?: (source: string) => string;
  /** Adds what a snippet's tests use without the import that their file had. */
  withFrameworkImports?: (source: string) => string;
  /** Whether the source defines tests for a runner to find. */
  definesTests: (source: string) => boolean;
  /** A block such as `describe`, once for each of its tests and without the others. */
  splitBlock?: (source: string) => string[];
  /** Takes out the tests that the compiler judges. */
  splitTypeTests?: (source: string) => { whole: string[]; rest: string };
  /** A statement that evaluates the expression and ignores its error. */
  ignoringError: (expression: string) => string;
  /** Goes by the called function's definitions, and where there are none by the user's words. */
  handlingOf: (call: {
    name: string;
    definitions: string[];
    code: string[];
    words: string;
  }) => Handling;
  filePath: (mainFile: string) => string;
  /** A file for the language's usual test runner. `text` is all of the tests' source. */
  file: (bodies: Runnable[], options: TestFileOptions, text: string) => string;
}

/** What it takes to lay a reply's code into a file. */
export interface Editing {
  /** Indentation makes its blocks, so a method also parses as a function. */
  isIndented: boolean;
  /** Matches a line that begins code, in a reply with no fence. */
  codeStart: RegExp;
  /** Between top-level definitions. */
  blankLines: number;
  /** The lines, from 1, whose leading space is part of a string's value. */
  linesInStrings: (source: string) => Set<number>;
  /** A class with this body, which is indented already. */
  asClass: (name: string, base: string, body: string) => string;
  /** Finds a method's first parameter, in a language that writes it out. */
  receiver?: RegExp;
  /** For a language in which methods do not parse outside their class. */
  looseMethods?: { asFunctions(code: string): string; namesIn(code: string): string[] };
  /** A statement that gives a function, or a method of `owner`, this name. */
  alias: (name: string, target: string, owner?: string) => string;
  /** The stub with this piece as its function's body. Null where the piece is no body. */
  underStub: (stub: string, piece: string) => string | null;
  /** An import without these names, in a language that refuses to bind a name twice. */
  importWithout?: (statement: string, names: string[]) => string;
  withForgottenImports?: (source: string) => string;
}
