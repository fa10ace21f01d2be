import type { SyntaxNode } from "@lezer/common";
import type { Files } from "../../core/record/files.ts";
import type { Code, Language, Reader, Signature } from "../language.ts";
import type { Notation, Spelling } from "./literals.ts";

/** Where the code is copied to and compiled. Every path in a definition is relative to it. */
export const BUILD_FOLDER = ".jury-runner/build";

/** One test, for a definition to write as a file. */
export interface Steps {
  index: number;
  /** A script, or what comes before the call. */
  setup: string;
  /** Arguments that the call may change: each is bound to its name first, and reported after. */
  watched: { name: string; source: string }[];
  call?: string;
  /** The call gives no value. */
  isVoid: boolean;
  /** Present where it has to be compiled, and is to be reported too. */
  expected?: string;
}

export interface Layout {
  /** The code and the driver. */
  files: Files;
  /** What the main file is called among them. */
  main: string;
  /** A shell command. */
  compile: string;
  /** Runs the test whose index is in $JURY_TEST. */
  run: string[];
  program: string[];
  /** The same program with run-time checks. It repeats each run off the clock, for `printed.checked`. */
  checked?: string[];
}

/** A language whose code and tests are compiled together, and run as one process for each test. */
export interface Definition
  extends Omit<Language, keyof Reader | "runner" | "prepareTest" | "write">,
    Notation {
  env?: Record<string, string>;
  spelling: Spelling;
  /** The function that a node of the language's tree defines, if it is one. */
  signatureAt?(node: SyntaxNode, source: string): Signature | null;
  /** Types of plain data. A literal argument is respelled to suit one. */
  plainType?: RegExp;
  /** Types through which a call can change its argument. */
  sharedType?: RegExp;
  /** These find the groups `path` and `line` in what the compiler says, and in a stack. */
  diagnostic: RegExp;
  frame: RegExp;
  /** Finds the groups `type` and `message` in what a failing program says. */
  failure?: RegExp;
  /** Where it finds no type. `panic` by default. */
  failureType?: string;
  /** Finds, in what the compiler says of a test, a part of its framework that the driver lacks. */
  lackingPart?: RegExp;
  layout(code: Code): Layout;
  /** Reports `value`, each watched name and `expected` through the driver, and then `done`. */
  test(steps: Steps, code: Code): { path: string; source: string };
}

export function mainSource({ sources, mainFile }: Code): string {
  return sources[mainFile] ?? "";
}

/** The main file's folder, with a final slash, as a word for the shell. */
export function mainFolder({ mainFile }: Code): string {
  return `'../../${mainFile.replace(/[^/]*$/, "").replaceAll("'", "'\\''")}'`;
}
