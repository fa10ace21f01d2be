import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { CaseState } from "../core/case/state.ts";
import { broughtFiles } from "../core/case/thread.ts";
import { blobId } from "../core/patch/binary-patch.ts";
import { changedPaths } from "../core/patch/change.ts";
import { bytesAfter } from "../core/patch/change-bytes.ts";
import { decodeFile } from "../core/patch/file-format.ts";
import { deliveredPatch } from "../core/patch/delivered-patch.ts";
import { makePatch } from "../core/patch/make-patch.ts";
import { fileAt, isSafePath } from "../core/patch/paths.ts";
import { isExecutable } from "../core/patch/tree-draft.ts";
import type { Change, KnownFiles } from "../core/record/files.ts";
import type { Verdict } from "../core/record/verdict.ts";
import { Refusal } from "../core/refusal.ts";
import { isInside } from "./case-code.ts";

/** How the case's files were stored. Their text is not needed, since the verdict's patch tells it. */
type Stored = Omit<KnownFiles, "files"> & Partial<Pick<CaseState, "opening">>;
type Delivery = Change & Pick<Verdict, "patch">;

interface OnDisk {
  bytes: Buffer;
  mode: number;
}

interface Step {
  target: string;
  /** Absent for a new file. */
  old?: OnDisk;
  /** Absent for a file that is deleted. */
  bytes?: Uint8Array;
  executable?: boolean;
}

function refusal(cause: string): Refusal {
  return new Refusal("not_applied", `Nothing was applied. ${cause}`);
}

/** A path under a file is as absent as any other. */
function statOf(path: string): fs.Stats | undefined {
  return fs.existsSync(dirname(path)) && fs.statSync(dirname(path)).isDirectory()
    ? fs.lstatSync(path, { throwIfNoEntry: false })
    : undefined;
}

/** Where a write would land once links are followed, though the file may not exist yet. */
function landing(path: string): string {
  return statOf(path) ? fs.realpathSync(path) : join(landing(dirname(path)), basename(path));
}

function locate(root: string, path: string): Step {
  const target = isSafePath(path) ? landing(join(root, path)) : "";
  if (!isInside(root, target) || !isSafePath(target.slice(root.length).replace(/^\//, ""))) {
    throw refusal(`The path ${path} leads outside the project.`);
  }
  const stat = statOf(target);
  return {
    target,
    old: stat?.isFile() ? { bytes: fs.readFileSync(target), mode: stat.mode } : undefined,
  };
}

/** The files on disk, as a record would hold them. */
function known(steps: Map<string, Step>, stored: Stored): Required<KnownFiles> {
  const tree: Required<KnownFiles> = { files: {}, formats: {}, binaries: {} };
  for (const [path, { old }] of steps) {
    if (!old) continue;
    const decoded = fileAt(stored.binaries ?? {}, path) ? null : decodeFile(old.bytes);
    if (decoded) [tree.files[path], tree.formats[path]] = [decoded.text, decoded.format];
    else
      tree.binaries[path] = {
        id: blobId(old.bytes),
        executable: isExecutable({ ...stored, files: {} }, path),
      };
  }
  return tree;
}

function plan(root: string, stored: Stored, verdict: Delivery): Map<string, Step> {
  const steps = new Map(changedPaths(verdict).map((path) => [path, locate(root, path)]));
  const disk = known(steps, stored);
  // Git may have checked a file out with other line ends, which it keeps.
  const written = bytesAfter(verdict, { ...disk, formats: { ...stored.formats, ...disk.formats } });
  for (const [path, step] of steps) {
    const { old } = step;
    const isRemoved = verdict.removed?.includes(path) ?? false;
    step.bytes = isRemoved ? undefined : (written.get(path) ?? old?.bytes);
    step.executable = fileAt(verdict.executable ?? {}, path);
    const hasMode =
      step.executable === undefined || step.executable === Boolean((old?.mode ?? 0) & 0o100);
    const isDone = isRemoved ? !old : step.bytes && old?.bytes.equals(step.bytes) && hasMode;
    if (isDone) steps.delete(path);
  }
  if (steps.size > 0) checkUnchanged(root, disk, stored, verdict);
  return steps;
}

/** Only the very files that the case began with give the verdict's own patch. */
function checkUnchanged(
  root: string,
  disk: Required<KnownFiles>,
  stored: Stored,
  verdict: Delivery,
): void {
  // Code that was pasted, or that a parent case wrote, need not be on disk at all.
  const isAllNew = [stored.formats, stored.binaries ?? {}, disk.files, disk.binaries].every(
    (byPath) => Object.keys(byPath).length === 0,
  );
  const hasEncoding = Object.entries(disk.formats).every(
    ([path, { encoding }]) => encoding === (fileAt(stored.formats, path)?.encoding ?? encoding),
  );
  const before = { ...disk, formats: stored.formats };
  const patch = (): string =>
    stored.opening ? deliveredPatch(stored.opening, before, verdict) : makePatch(before, verdict);
  if (isAllNew || (hasEncoding && patch() === verdict.patch)) return;
  const cause =
    verdict.patch === null ? "exist already" : "are not as they were when the case began";
  throw refusal(`These files in ${root} ${cause}: ${changedPaths(verdict).join(", ")}.`);
}

function modeAfter(mode: number, executable: boolean | undefined): number {
  if (executable === undefined) return mode;
  // As git does it: whoever may read the file may run it.
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

/** What is replaced or deleted is moved aside until all is done, so that a failure can undo every step. */
function commit(root: string, steps: Step[]): void {
  const undo: (() => void)[] = [];
  const aside: string[] = [];
  const remove = (path: string) => () => fs.rmSync(path, { recursive: true, force: true });
  const move = (from: string, to: string): void => {
    fs.renameSync(from, to);
    undo.push(() => fs.renameSync(to, from));
  };
  const spareName = (folder: string): string => join(folder, `.jury-${randomUUID()}`);
  try {
    for (const { target } of steps.filter(({ bytes }) => !bytes)) {
      aside.push(spareName(root));
      move(target, aside.at(-1) ?? "");
      for (
        let folder = dirname(target);
        fs.readdirSync(folder).length === 0;
        folder = dirname(folder)
      ) {
        const [emptied, { mode }] = [folder, fs.statSync(folder)];
        fs.rmdirSync(emptied);
        undo.push(() => fs.mkdirSync(emptied, { mode }));
      }
    }
    for (const { target, bytes, old, executable } of steps) {
      if (!bytes) continue;
      const madeFolder = fs.mkdirSync(dirname(target), { recursive: true });
      if (madeFolder) undo.push(remove(madeFolder));
      const draft = spareName(dirname(target));
      undo.push(remove(draft));
      fs.writeFileSync(draft, bytes, { flag: "wx", flush: true });
      fs.chmodSync(draft, modeAfter(old?.mode ?? fs.statSync(draft).mode, executable));
      if (old) {
        aside.push(spareName(dirname(target)));
        move(target, aside.at(-1) ?? "");
      }
      move(draft, target);
    }
  } catch (error) {
    for (const step of undo.toReversed()) step();
    throw error;
  }
  for (const path of aside) fs.rmSync(path);
}

/** Makes all of a verdict's change or none of it. Gives the paths that changed. */
export function applyVerdict(folder: string, stored: Stored, verdict: Delivery): string[] {
  try {
    const root = fs.realpathSync(folder);
    const steps = plan(root, stored, verdict);
    commit(root, [...steps.values()]);
    return [...steps.keys()];
  } catch (error) {
    if (error instanceof Refusal && error.code === "not_applied") throw error;
    throw refusal((error as Error).message.replace(/\.?$/, "."));
  }
}

/** A follow-up's user may have applied its parent's verdict, or may not. */
export function applyCase(folder: string, state: CaseState, verdict: Verdict): string[] {
  const { sinceStart, sinceParent, patch } = verdict;
  if (!sinceStart) return applyVerdict(folder, state, verdict);
  const brought = { ...broughtFiles(state), opening: state.opening };
  try {
    return applyVerdict(folder, brought, { ...sinceStart, patch });
  } catch {
    return applyVerdict(folder, state, { ...verdict, ...sinceParent });
  }
}
