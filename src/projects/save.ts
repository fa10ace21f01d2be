import { bytesToHex } from "@noble/hashes/utils.js";
import { detectTestCommand } from "../languages/ecosystems.ts";
import type { CaseRequest } from "../core/api/cases.ts";
import { PROJECT_LIMITS } from "../core/api/projects.ts";
import { decodeFile, encodeFile, PLAIN_FORMAT } from "../core/patch/file-format.ts";
import { fileAt } from "../core/patch/paths.ts";
import type { Files, LeftOut, Project } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { mainLanguage } from "../core/upload/file-kinds.ts";
import { PackWriter } from "./packs.ts";
import { checkKeptSize, type Selection, select } from "../core/upload/selection.ts";
import type { Source } from "../core/upload/source.ts";
import {
  commitProject,
  deleteProject,
  type ProjectEnv,
  projectPrefix,
  readEntries,
  type StoredEntry,
} from "./store.ts";

/** The list goes into a case's record. */
const MOST_LEFT_OUT = 500;
const REASONS_IN_ORDER: LeftOut["reason"][] = ["secret", "large", "link", "ignored"];

async function writePacks(
  bucket: R2Bucket,
  prefix: string,
  source: Source,
  selection: Selection,
): Promise<{ entries: StoredEntry[]; leftOut: LeftOut[]; bytes: number }> {
  const packs = new PackWriter(bucket, prefix, "files");
  const entries: StoredEntry[] = [];
  const leftOut = [...(source.leftOut ?? []), ...selection.leftOut];
  let bytes = 0;
  let index = 0;

  for await (const entry of source.entries()) {
    const path = selection.kept.get(index++);
    if (path === undefined) continue;
    const sent = await entry.read();
    if (sent.length > PROJECT_LIMITS.fileBytes) {
      leftOut.push({ path, reason: "large" });
      continue;
    }
    bytes += sent.length;
    checkKeptSize(entries.length + 1, bytes);

    entries.push({
      path,
      hash: bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", sent))),
      bytes: sent.length,
      executable: entry.executable,
      pack: await packs.add(path, sent, entry.executable),
    });
  }
  packs.addLinks(selection.links);
  await packs.flush();
  return { entries, leftOut, bytes };
}

function nothingKept(leftOut: LeftOut[]): Refusal {
  const cause = leftOut[0]
    ? `Every file was left out, such as ${JSON.stringify(leftOut[0].path)} (${leftOut[0].reason}).`
    : "The project has no files.";
  return new Refusal("empty_project", `${cause} Send the folder that holds the code.`, 422);
}

function absentSubmodules(
  settings: string | undefined,
  paths: string[],
  named: LeftOut[],
): LeftOut[] {
  return [...(settings ?? "").matchAll(/^\s*path\s*=\s*(.+?)\s*$/gm)]
    .map(([, path = ""]): LeftOut => ({ path, reason: "submodule" }))
    .filter(({ path }) => !paths.some((each) => each.startsWith(`${path}/`)))
    .filter(({ path }) => !named.some((each) => each.path === path));
}

function shortened(leftOut: LeftOut[]): LeftOut[] {
  const rank = ({ reason }: LeftOut): number => REASONS_IN_ORDER.indexOf(reason);
  return leftOut.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_LEFT_OUT);
}

/** Stores what is kept of a source, or nothing at all. */
export async function saveProject(
  env: ProjectEnv,
  owner: string,
  source: Source,
  name?: string,
): Promise<Project> {
  return storeSelection(env, owner, source, await select(source), name);
}

/** Reads the source once. */
export async function storeSelection(
  env: ProjectEnv,
  owner: string,
  source: Source,
  selection: Selection,
  name?: string,
): Promise<Project> {
  const id = crypto.randomUUID();
  const prefix = projectPrefix(owner, id);
  try {
    const { entries, leftOut, bytes } = await writePacks(
      env.R2_ARTIFACTS,
      prefix,
      source,
      selection,
    );
    if (entries.length === 0) throw nothingKept(leftOut);
    const paths = entries.map(({ path }) => path);
    const readText = async (path: string): Promise<string | undefined> => {
      const stored = (await readEntries(env, prefix, entries, [path])).get(path);
      return stored && decodeFile(stored)?.text;
    };
    leftOut.push(...absentSubmodules(await readText(".gitmodules"), paths, leftOut));
    const project: Project = {
      id,
      name: (name || selection.wrapper.split("/").at(-2) || "project").slice(0, 200),
      fileCount: entries.length,
      bytes,
      language: mainLanguage(paths),
      testCommand: await detectTestCommand(paths, readText),
      leftOut: shortened(leftOut),
      ...(selection.links.size > 0 && { links: Object.fromEntries(selection.links) }),
      dropped: source.folder ? { folder: source.folder, root: selection.wrapper } : source.dropped,
    };
    await commitProject(env, prefix, project, entries);
    return project;
  } catch (error) {
    await deleteProject(env, owner, id);
    throw error;
  }
}

export function saveFiles(
  env: ProjectEnv,
  owner: string,
  files: Files,
  { name, formats = {} }: { name?: string; formats?: CaseRequest["formats"] } = {},
): Promise<Project> {
  const entries = Object.entries(files).map(([path, text]) => {
    // Pasted text has no mode, and a test command may well run a script.
    const { encoding = "utf-8", executable = text.startsWith("#!") } = fileAt(formats, path) ?? {};
    const bytes = encodeFile(text, { ...PLAIN_FORMAT, encoding }, text, path);
    return {
      path,
      kind: "file" as const,
      bytes: bytes.length,
      executable,
      read: async () => bytes,
    };
  });
  return saveProject(env, owner, { origin: "files", entries: () => entries }, name);
}
