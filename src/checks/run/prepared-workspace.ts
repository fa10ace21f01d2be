import { listed } from "../../core/present/text.ts";
import type { ResultOf, Workspace } from "../../core/record/check.ts";
import { TEST_MS } from "../../core/record/time-limits.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { rememberingReads } from "../../projects/store.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { Layer, Sandbox } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { RUNNERS } from "../../languages/runners.ts";
import type { Language } from "../../languages/language.ts";
import { install } from "../project/install-step.ts";
import { installTree } from "../project/installed-tree.ts";

const DEFAULT_MEMORY_MB = 512;

/** A workspace that is ready for batches. */
export interface PreparedWorkspace
  extends Pick<Workspace, "harness" | "place" | "realTime" | "environment"> {
  workspace: Workspace;
  context: CheckContext;
  /** The same, with the packages that a change asks for. */
  reopen(change: Change): Promise<PreparedWorkspace>;
  sandbox: Sandbox;
  language: Language;
  mainFile: string;
  files: Files;
  layers: Layer[];
  env: Record<string, string>;
  limits: { timeoutMs: number; memoryMb: number; cpus?: number };
}

/** Ends a check that cannot run here. `runCheck` turns it into an `unavailable` result. */
export class Unavailable extends Error {
  readonly result: ResultOf<"unavailable">;

  constructor(fault: Fault) {
    super(fault.message);
    this.result = { type: "unavailable", fault };
  }
}

export async function prepareWorkspace(
  workspace: Workspace,
  given: CheckContext,
  change?: Change,
): Promise<PreparedWorkspace> {
  // Every batch needs to know how the same few files are stored.
  const context = { ...given, projects: rememberingReads(given.projects) };
  const language = RUNNERS.get(workspace.language);
  if (!language) {
    throw new Unavailable({
      code: "no_runner",
      message: `Snippets in ${workspace.language} cannot be run.`,
      remedy: `Use one of ${[...RUNNERS.keys()].join(", ")}, or bring a project with a test command.`,
    });
  }
  const tree = await installTree(workspace, context, change);
  if (tree.type === "unavailable") throw new Unavailable(tree.fault);

  // A runner needs the main file's text even when only the project holds it.
  const original = new WorkspaceFiles(context.projects, workspace);
  const files = { ...(await original.read([workspace.mainFile])), ...workspace.files };
  const foreign = tree.hasPackages
    ? []
    : language.foreignImports?.(files[workspace.mainFile] ?? "");
  if (foreign?.length) {
    throw new Unavailable({
      code: "no_packages",
      message: `The code needs ${listed([...new Set(foreign)])}, and ${workspace.language} runs here with its standard library alone.`,
      remedy: "Paste the part that needs no package.",
    });
  }
  const toolkit = language.toolkit && (await install(language.toolkit, context.sandbox));
  if (toolkit && "fault" in toolkit) throw new Unavailable(toolkit.fault);

  const { mainFile, limits, harness, place, realTime } = workspace;
  return {
    workspace,
    context,
    reopen: (other) => prepareWorkspace(workspace, given, other),
    sandbox: context.sandbox,
    language,
    mainFile,
    files,
    harness,
    place,
    realTime,
    layers: [...(toolkit ? [toolkit] : []), ...tree.layers],
    env: tree.env,
    environment: tree.environment,
    limits: {
      timeoutMs: limits?.timeoutMs ?? TEST_MS,
      memoryMb: limits?.memoryMb ?? DEFAULT_MEMORY_MB,
      cpus: limits?.cpus,
    },
  };
}

/** The main file and the other source files, with a proposal's laid over the case's own. */
export function sourcesOf(prepared: PreparedWorkspace, files: Files): Files {
  const entries = Object.entries({ ...prepared.files, ...files });
  return Object.fromEntries(
    entries.filter(
      ([path]) => path === prepared.mainFile || prepared.language.sourcePath.test(path),
    ),
  );
}
