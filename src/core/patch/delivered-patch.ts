// A patch for the place where its user will apply it.
import type { Opening } from "../record/event.ts";
import type { Change, Files, KnownFiles, Project } from "../record/files.ts";
import { asPasted } from "../source/as-pasted.ts";
import { makePatch } from "./make-patch.ts";
import { relativeToFolder } from "./plain-diff.ts";

/** Enough that a hunk of pasted code fits no other part of its file. */
const PASTED_CONTEXT = 20;

export function deliveredPatch(
  { intake, project }: Pick<Opening, "intake" | "project">,
  before: KnownFiles,
  change: Change,
): string {
  if (project?.dropped) {
    return relativeToFolder(
      makePatch(before, change, { pathOf: pathInFolder(project), namesRenames: false }),
    );
  }
  if (!intake.isPasted) return makePatch(before, change);

  const { mainFile, fragment } = intake;
  const shaped = (files: Files): Files =>
    fragment && Object.hasOwn(files, mainFile)
      ? { ...files, [mainFile]: asPasted(files[mainFile] ?? "", fragment) }
      : files;
  const patch = makePatch(
    { ...before, files: shaped(before.files) },
    { ...change, files: shaped(change.files) },
    { context: PASTED_CONTEXT },
  );
  // Git holds a hunk that starts at line 1 to the top of its file, and looks for any other.
  return patch.replaceAll(/^@@ -1,(\d+) \+1,/gm, "@@ -2,$1 +2,");
}

/** A project's path, as it is seen from inside the folder that the user dropped. */
export function pathInFolder(project: Project | undefined): (path: string) => string {
  const { folder = "", root = "" } = project?.dropped ?? {};
  return (path) => ((root + path).startsWith(folder) ? (root + path).slice(folder.length) : path);
}
