import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { CaseState } from "../core/case/state.ts";
import { decodeFile, encodeFile, PLAIN_FORMAT } from "../core/patch/file-format.ts";
import { makePatch } from "../core/patch/make-patch.ts";
import { isSafePath } from "../core/patch/paths.ts";
import type { Files } from "../core/record/files.ts";
import type { Verdict } from "../core/record/verdict.ts";
import { Refusal } from "../core/refusal.ts";
import { isInside } from "./exhibits.ts";

interface Write {
  target: string;
  bytes: Uint8Array;
  /** Absent for a new file. */
  old?: { bytes: Uint8Array; mode: number };
}

function refusal(cause: string): Refusal {
  return new Refusal("not_applied", `Nothing was applied. ${cause}`);
}

/** Where a write would land once links are followed, though the file may not exist yet. */
function landing(path: string): string {
  if (fs.lstatSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  return join(landing(dirname(path)), basename(path));
}

function plan(root: string, formats: CaseState["formats"], verdict: Verdict): Map<string, Write> {
  const onDisk: Files = {};
  const writes = new Map<string, Write>();
  for (const [path, text] of Object.entries(verdict.files)) {
    const target = isSafePath(path) ? landing(join(root, path)) : "";
    if (!isInside(root, target) || !isSafePath(target.slice(root.length).replace(/^\//, ""))) {
      throw refusal(`The path ${path} leads outside the project.`);
    }
    const stat = fs.statSync(target, { throwIfNoEntry: false });
    const old = stat && { bytes: fs.readFileSync(target), mode: stat.mode };
    const decoded = old && decodeFile(old.bytes);
    if (old) onDisk[path] = decoded?.text ?? "\0";
    if (decoded?.text === text) continue;
    const bytes = encodeFile(text, decoded?.format ?? PLAIN_FORMAT, decoded?.text);
    writes.set(path, { target, bytes, old });
  }
  // Code that was pasted, or that a parent case wrote, need not be on disk at all.
  const isAllNew = Object.keys({ ...formats, ...onDisk }).length === 0;
  // Only the very text that the case began with gives the verdict's own patch.
  if (writes.size > 0 && !isAllNew && makePatch(onDisk, verdict.files, formats) !== verdict.patch) {
    const cause =
      verdict.patch === null ? "exist already" : "are not as they were when the case began";
    throw refusal(`These files in ${root} ${cause}: ${Object.keys(verdict.files).join(", ")}.`);
  }
  return writes;
}

/** Every file is written beside its place before any is moved in, and a failure undoes the moves. */
function commit(writes: Write[]): void {
  const undo: (() => void)[] = [];
  const remove = (path: string) => () => fs.rmSync(path, { recursive: true, force: true });
  try {
    const staged = writes.map((write) => {
      const madeFolder = fs.mkdirSync(dirname(write.target), { recursive: true });
      if (madeFolder) undo.push(remove(madeFolder));
      const draft = join(dirname(write.target), `.jury-${randomUUID()}`);
      undo.push(remove(draft));
      fs.writeFileSync(draft, write.bytes, { flag: "wx", flush: true });
      if (write.old) fs.chmodSync(draft, write.old.mode);
      return { ...write, draft };
    });
    for (const { draft, target, old } of staged) {
      fs.renameSync(draft, target);
      undo.push(old ? () => fs.writeFileSync(target, old.bytes) : remove(target));
    }
  } catch (error) {
    for (const step of undo.toReversed()) step();
    throw error;
  }
}

/** Writes all of a verdict's files or none, each in its own encoding. Gives the paths that changed. */
export function applyVerdict(
  root: string,
  formats: CaseState["formats"],
  verdict: Verdict,
): string[] {
  try {
    const writes = plan(fs.realpathSync(root), formats, verdict);
    commit([...writes.values()]);
    return [...writes.keys()];
  } catch (error) {
    throw error instanceof Refusal ? error : refusal(`${(error as Error).message}.`);
  }
}
