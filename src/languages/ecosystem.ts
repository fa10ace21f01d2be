import type { Environment } from "../core/record/environment.ts";
import type { Fault } from "../core/record/fault.ts";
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

export interface InstallRequest {
  manifests: Files;
  /** Packages that a snippet or a juror asks for. */
  named: string[];
  command: string;
  /** What the user has installed already, and runs will see. */
  own: Environment;
}

export interface ProjectFiles {
  paths(): Promise<string[]>;
  read(paths: string[]): Promise<Files>;
}

export interface PackageManager {
  manifests: RegExp;
  /** A manifest without the parts that have no bearing on what is installed. */
  packagesAsked?(path: string, text: string): string;
  /**
   * Installs what the manifests ask for, the named packages, and the test runner that the command
   * needs. Null when there is nothing to install. Its `env` serves every later run too.
   */
  installer(request: InstallRequest): Installer | Fault | null;
  /** The language's snippet runner cannot use what is installed. */
  onlyForSuite?: true;
  /** The part of a user's own environment that a change to the manifests makes stale. */
  own?: keyof Environment;
  /** Shell commands that succeed where each part of such an environment works. `$1` is its path. */
  ownTrials?: Partial<Record<keyof Environment, string>>;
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
  /** Those of them that hold tests, where the language's profile does not say. */
  testModule?: RegExp;
  detectCommand(tests: string[], paths: string[], readText: ReadText): Promise<string | null>;
  /**
   * Files for `HOOKS_FOLDER`, and shell lines for before and after every test command. Those may
   * call `shim`, `note` and `build`, which checks/project/run-tests.sh defines.
   */
  hooks?: { files: Files; before: string; after?: string };
  /** Shell lines that make this version of the project ready for its tests, such as its build. */
  prepare?(project: ProjectFiles, own: Environment): Promise<string[]>;
  /** Wraps every run of a test command, to adjust the command or to read its report. */
  wrap?(run: RunCommand, readText: ReadText): RunCommand;
  /** The command with the project's script in place of its name. */
  spellOut?(command: string, readText: ReadText): Promise<string>;
  /** The command, made to run only the named tests. */
  only(command: string, names: string[]): Invocation;
  /**
   * The command, made to run only these test files, or at least those. Hooks find the same in
   * `.jury/scope.json`. Without this, every run is of the whole suite.
   */
  within?(command: string, paths: string[]): string;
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

/** As one word of a shell command. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The texts of the first few files, which are enough to tell a test framework by. */
export async function sampleOf(paths: string[], readText: ReadText): Promise<string[]> {
  return Promise.all(paths.slice(0, 10).map(async (path) => (await readText(path)) ?? ""));
}
