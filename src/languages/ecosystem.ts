import type { Environment } from "../core/record/environment.ts";
import type { Files } from "../core/record/files.ts";
import type { CommandResult } from "../sandbox/contract.ts";
import type { Installer } from "./language.ts";
import type { ReportedTest } from "./suite-report.ts";

/** Where a test framework's hooks are while the tests run: out of reach of the project's linter. */
export const HOOKS_FOLDER = "/tmp/hooks";

type Env = Record<string, string>;
export type ReadText = (path: string) => Promise<string | undefined> | string | undefined;

/** How the projects of one or more languages get their packages and run their tests. */
export interface Ecosystem {
  languages: string[];
  /** Matches a test command that needs it, whatever the case's language. */
  command: RegExp;
  /** The program that a test command runs a script with. */
  interpreter?: RegExp;
  packages: PackageManager;
  tests: TestFrameworks;
}

export interface PackageManager {
  manifests: RegExp;
  /** A manifest without the parts that have no bearing on what is installed. */
  packagesAsked?(path: string, text: string): string;
  /**
   * Installs what the manifests ask for, the named packages, and the test runner that the command
   * needs. Null when there is nothing to install. Its `env` serves every later run too.
   */
  installer(manifests: Files, named: string[], command: string): Installer | null;
  /** The language's snippet runner cannot use what is installed. */
  onlyForSuite?: true;
  /** The part of a user's own environment that makes an install needless. */
  own?: keyof Environment;
  /** Shell commands that succeed where each part of such an environment works. `$1` is its path. */
  ownTrials?: Environment;
  /** Folders for the front of the PATH, and other variables, with which a run finds packages. */
  lookup?(paths: string[], own: Environment): { programs: string[]; env: Env };
}

export interface SourceLine {
  path: string;
  line: number;
}

/** A test command with the variables that it needs. */
export interface Invocation {
  command: string;
  env?: Env;
}

export interface SuiteOutcome {
  result: CommandResult;
  /** Null when the command gave no report. */
  entries: ReportedTest[] | null;
}

export type RunCommand = (invocation: Invocation & { files?: Files }) => Promise<SuiteOutcome>;

export interface TestFrameworks {
  /** The test files that they run. */
  testPath: RegExp;
  detectCommand(tests: string[], paths: string[], readText: ReadText): Promise<string | null>;
  /** Files for `HOOKS_FOLDER`, and shell lines for before and after every test command. */
  hooks?: { files: Files; before: string; after?: string };
  /** Wraps every run of a test command, to adjust the command or to read its report. */
  wrap?(run: RunCommand, readText: ReadText): RunCommand;
  /** The command with the project's script in place of its name. */
  spellOut?(command: string, readText: ReadText): Promise<string>;
  /** The command, made to run only the named tests. */
  only(command: string, names: string[]): Invocation;
  /** The command, made to record the lines that run. `collect` names files for `linesRun`. */
  traced?(command: string): Invocation & { collect?: string[] };
  linesRun?(collected: Files): SourceLine[];
  /** A file's test settings, if it is one that holds them among others. */
  settingsIn?(path: string, text: string): string | undefined;
  /** Whether a test of this name may be in the file, when the name does not begin with the path. */
  mayHold?(path: string, name: string): boolean;
  /** The dotted name of the function that a test's name stands for, where tests are functions. */
  functionOf?(name: string): string;
  /** Matches the message of a test that crashed or did not compile, where no error is reported. */
  breakdown?: RegExp;
  /** The exit status of a run that found no tests. */
  noTestsStatus?: number;
}

/** Shell lines that put a command in a program's place. It is given the program's path first. */
export function shimFor(program: string, command: string): string {
  const shim = `/tmp/shims/${program}`;
  return `if real=$(command -v ${program}); then
  mkdir -p /tmp/shims && PATH="/tmp/shims:$PATH"
  printf '#!/bin/sh\\nexec ${command} "%s" "$@"\\n' "$real" >${shim} && chmod +x ${shim}
fi`;
}

/** The texts of the first few files, which are enough to tell a test framework by. */
export async function sampleOf(paths: string[], readText: ReadText): Promise<string[]> {
  return Promise.all(paths.slice(0, 10).map(async (path) => (await readText(path)) ?? ""));
}
