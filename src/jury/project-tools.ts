import { type ToolSet, tool } from "ai";
import { z } from "zod";
import { lastPart } from "../core/source/last-part.ts";
import { commandIn, installTree } from "../checks/project/installed-tree.ts";
import { counted } from "../core/present/text.ts";
import type { Workspace } from "../core/record/check.ts";
import { Masker } from "../core/secrets/masker.ts";
import { WorkspaceFiles } from "../projects/workspace-files.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import type { ProjectStore } from "../projects/contract.ts";
import { maskedOverlay } from "../projects/masked-tree.ts";

const MOST = { calls: 24, runs: 4, names: 200, matches: 40, lines: 400, characters: 16_000 };
const MATCH_CHARACTERS = 200;
const RUN_LIMITS = { timeoutMs: 60_000, memoryMb: 2048, outputBytes: 2_000_000 };

interface ToolContext {
  store: ProjectStore;
  sandbox: Sandbox;
  workspace: Workspace;
}

/** Models write paths as the sandbox prints them, too. */
function relative(path: string): string {
  return path.replace(/^(\/workspace(\/|$)|\.?\/|\.$)/, "").replace(/\/$/, "");
}

function isUnder(path: string, place: string): boolean {
  return place === "" || path === place || path.startsWith(`${place}/`);
}

async function list(files: WorkspaceFiles, folder: string): Promise<string> {
  const paths = (await files.paths()).filter((path) => isUnder(path, folder));
  if (paths.length === 0) return `There is no folder ${folder}.`;
  if (paths.length <= MOST.names) return paths.join("\n");

  const children = Map.groupBy(paths, (path) => {
    const slash = path.indexOf("/", folder.length + 1);
    return slash < 0 ? path : path.slice(0, slash + 1);
  });
  const names = [...children].map(([name, inside]) =>
    name.endsWith("/") ? `${name} (${counted(inside.length, "file")})` : name,
  );
  const more =
    names.length > MOST.names ? [`${names.length - MOST.names} more are not shown.`] : [];
  return [...names.slice(0, MOST.names), ...more].join("\n");
}

/** Plain text, since a model's regular expression could hold up the whole Worker. */
async function search(
  files: WorkspaceFiles,
  masker: Masker,
  text: string,
  place: string,
): Promise<string> {
  const sought = text.toLowerCase();
  const matches: string[] = [];
  for await (const [path, real] of files.scan((path) => isUnder(path, place))) {
    const contents = masker.file(path, real);
    if (!contents.toLowerCase().includes(sought)) continue;
    for (const [index, line] of contents.split("\n").entries()) {
      const at = line.toLowerCase().indexOf(sought);
      if (at < 0) continue;
      if (matches.length === MOST.matches) {
        return [...matches, "There are more. Narrow the text or the path."].join("\n");
      }
      const from = Math.max(0, at - MATCH_CHARACTERS / 2);
      matches.push(`${path}:${index + 1}: ${line.slice(from, from + MATCH_CHARACTERS).trim()}`);
    }
  }
  return matches.join("\n") || "No line holds that text.";
}

/** Without line numbers, so that what a model copies into an edit is what the file holds. */
async function read(
  files: WorkspaceFiles,
  masker: Masker,
  path: string,
  first: number,
  last: number,
): Promise<string> {
  const [text] = Object.values((await files.open([path])).files);
  if (text === undefined) return `${path} does not exist, or is not a text file.`;
  const lines = masker.file(path, text).replace(/\n$/, "").split("\n");
  if (first > lines.length) return `${path} has only ${lines.length} lines.`;

  const wanted = lines.slice(first - 1, Math.max(first, Math.min(last, first - 1 + MOST.lines)));
  let room = MOST.characters;
  const shown = wanted.filter((line, index) => {
    room -= line.length + 1;
    return room >= 0 || index === 0;
  });
  const range = `lines ${first} to ${first + shown.length - 1} of ${lines.length}`;
  return `${path}, ${range}:\n${shown.join("\n").slice(0, MOST.characters)}`;
}

/**
 * On the masked tree, since a command could print a secret in any disguise, and without the files
 * that `read` refuses, since no search finds a secret in an archive or a database's rows.
 */
async function run(
  { store, sandbox, workspace }: ToolContext,
  masker: Masker,
  command: string,
): Promise<string> {
  const tree = await installTree(workspace, { sandbox, projects: store });
  if (tree.type === "unavailable") return tree.fault.message;
  const masked = commandIn(tree, await maskedOverlay(store, workspace, masker));
  const withheld = await new WorkspaceFiles(store, workspace).unreadable();
  const { ending, exitCode, stdout, stderr } = await sandbox.run({
    argv: ["sh", "-c", `exec 2>&1\n${command}`],
    ...masked,
    removed: [...(masked.removed ?? []), ...withheld],
    limits: RUN_LIMITS,
  });
  const status = ending === "exited" ? `Exit status ${exitCode}` : `Stopped: ${ending}`;
  const note =
    withheld.length > 0
      ? `. This copy lacks ${counted(withheld.length, "binary or very large file")}, such as ${withheld[0]}, which the jury's own runs have.`
      : "";
  return `${status}${note}\n${lastPart(masker.text(stdout + stderr), MOST.characters / 2)}`;
}

/** What a capable model may do to a project in one turn. Nothing that it does changes the project. */
export function projectTools(context: ToolContext): ToolSet {
  const files = new WorkspaceFiles(context.store, context.workspace);
  const masker = new Masker(context.workspace.secrets ?? [], context.workspace.files);
  const used = { calls: 0, runs: 0 };

  async function budgeted(kind: keyof typeof used, work: () => Promise<string>): Promise<string> {
    used[kind] += 1;
    if (used[kind] <= MOST[kind]) return work();
    return `This turn's ${MOST[kind]} ${kind} are used up. Answer with what you know.`;
  }

  return {
    list: tool({
      description: "List the project's files, or those in one folder.",
      inputSchema: z.object({ folder: z.string().optional() }),
      execute: ({ folder = "" }) => budgeted("calls", () => list(files, relative(folder))),
    }),
    search: tool({
      description: "Find the lines that hold a text, in any case. It is not a regular expression.",
      inputSchema: z.object({
        text: z.string().min(1),
        path: z.string().optional().describe("A folder or a file to search in"),
      }),
      execute: ({ text, path = "" }) =>
        budgeted("calls", () => search(files, masker, text, relative(path))),
    }),
    read: tool({
      description: `Read up to ${MOST.lines} lines of a file.`,
      inputSchema: z.object({
        path: z.string(),
        startLine: z.number().int().min(1).optional(),
        endLine: z.number().int().min(1).optional(),
      }),
      execute: ({ path, startLine = 1, endLine = Number.POSITIVE_INFINITY }) =>
        budgeted("calls", () => read(files, masker, relative(path), startLine, endLine)),
    }),
    run: tool({
      description:
        "Run a shell command in a fresh copy of the project, with no network. Its changes are dropped.",
      inputSchema: z.object({ command: z.string().min(1) }),
      execute: ({ command }) => budgeted("runs", () => run(context, masker, command)),
    }),
  };
}
