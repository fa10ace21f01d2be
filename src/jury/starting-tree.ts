import { fromBase64 } from "@exodus/bytes/base64.js";
import { environmentAfter } from "../checks/project/changed-packages.ts";
import type { CaseRequest } from "../core/api/cases.ts";
import type { CaseState } from "../core/case/state.ts";
import { broughtFiles, changeSinceStart, earlierOf } from "../core/case/thread.ts";
import { changedPaths, compose, partOf } from "../core/patch/change.ts";
import { bytesOfText } from "../core/patch/change-bytes.ts";
import { fileAt } from "../core/patch/paths.ts";
import { TreeDraft } from "../core/patch/tree-draft.ts";
import { offersCode } from "../core/present/wording.ts";
import { pathsOfCandidate } from "../core/read/message/given-change.ts";
import { type GivenFiles, readFiles } from "../core/read/message/request.ts";
import { pathsNamed } from "../core/read/replies/proposal.ts";
import type { Environment } from "../core/record/environment.ts";
import type { Earlier } from "../core/record/event.ts";
import type { Change, KnownFiles, Project } from "../core/record/files.ts";
import type { Intake } from "../core/record/intake.ts";
import { sourceLanguage } from "../languages/index.ts";
import type { ProjectStore } from "../projects/contract.ts";
import { openForChange } from "../projects/open-files.ts";

/** What a case starts from in a project. */
export interface StartingTree {
  /** The files that the request or the parent case names, after the parent's change. */
  known: KnownFiles;
  /** The bytes of the binary files among them. */
  contents: Map<string, Uint8Array>;
  /** What the parent's change does to the stored project, and the files that it is relative to. */
  inherited?: Earlier;
}

/** What a case did to its user's files. An improvement that lost leaves them as they were. */
function changeMadeBy(state: CaseState): Change {
  return state.verdict && offersCode(state, state.verdict) ? state.verdict : { files: {} };
}

/** The user's files after a case, as far as it opened them. */
export function filesAfter(parent: CaseState): KnownFiles {
  return new TreeDraft(parent).apply(changeMadeBy(parent)).tree;
}

/**
 * The files of a follow-up that join its parent's. They replace them only where they may be the same
 * code under its real name, since that code was pasted or was written by the jury.
 */
export function addedFiles(parent: CaseState, request: CaseRequest): GivenFiles | undefined {
  const { files = {}, formats, projectId, testCommand } = request;
  const { project, intake } = parent.opening;
  if (Object.keys(files).length === 0 || projectId !== undefined) return undefined;
  const hasRealNames = !intake.isPasted && Object.keys(broughtFiles(parent).files).length > 0;
  const joinsSnippet =
    !testCommand && (hasRealNames || !Object.keys(files).some((path) => sourceLanguage(path)));
  return project || joinsSnippet ? readFiles(files, formats) : undefined;
}

export async function startingTree(
  store: ProjectStore,
  project: Project,
  { task, candidates = [] }: CaseRequest,
  parent: CaseState | undefined,
  added: KnownFiles = { files: {}, formats: {} },
): Promise<StartingTree> {
  const made = parent && changeMadeBy(parent);
  const whole = parent && made && compose({ files: parent.opening.intake.files }, made);
  const paths = [
    ...candidates.flatMap(pathsOfCandidate),
    ...pathsNamed(task),
    ...Object.keys(added.files),
    ...(whole ? changedPaths(whole) : []),
    ...changedPaths(parent?.opening.earlier?.change ?? { files: {} }),
  ];
  const { contents, ...before } = await openForChange(store, project.id, paths);
  if (!parent || !made || !whole) return { known: before, contents };

  // A project that is sent anew may have the parent's change already, or later work of the user's.
  const isSame = project.id === parent.opening.project?.id;
  const fits = ([known, change]: [KnownFiles, Change]): boolean =>
    changedPaths(change).every(
      (path) =>
        fileAt(before.files, path) === fileAt(known.files, path) &&
        fileAt(before.binaries ?? {}, path)?.id === fileAt(known.binaries ?? {}, path)?.id,
    );
  const starts: [KnownFiles, Change][] = [
    [broughtFiles(parent), changeSinceStart(parent, made)],
    [parent, made],
  ];
  const lacking = isSame ? whole : starts.find(fits)?.[1];
  if (!lacking) return { known: before, contents };

  const draft = new TreeDraft(before, contents).apply(lacking);
  for (const [path, text] of Object.entries(added.files))
    draft.write(path, bytesOfText(added, path, text));
  const change = draft.change();
  for (const [path, text] of Object.entries(change.bytes ?? {}))
    contents.set(path, fromBase64(text));
  const inherited = changedPaths(change).length > 0 ? { change, before } : undefined;
  return { known: draft.tree, contents, inherited };
}

/** How a follow-up's files differ from those that its user last sent. */
export function earlierChange(
  parent: CaseState,
  { files = {}, projectId = parent.opening.project?.id }: CaseRequest,
  { start, added }: { start?: StartingTree; added?: KnownFiles },
  intake: Intake,
): Earlier | undefined {
  if ((Object.keys(files).length > 0 && !added) || projectId !== parent.opening.project?.id) {
    return start?.inherited && earlierOf(start.inherited.before, start.inherited.change);
  }
  // A follow-up in another language starts with no files.
  if (!start && Object.keys(intake.files).length === 0) return undefined;
  const whole = changeSinceStart(parent, changeMadeBy(parent));
  return earlierOf(
    broughtFiles(parent),
    partOf(whole, (path) => !Object.hasOwn(added?.files ?? {}, path)),
  );
}

/** Where a change alters the packages, they are installed anew before it too, so that like meets like. */
export function environmentFor(
  environment: Environment | undefined,
  { files, candidates }: Intake,
  start: StartingTree | undefined,
): Environment | undefined {
  const inherited = start?.inherited;
  let left = inherited
    ? environmentAfter(environment, inherited.before.files, inherited.change)
    : environment;
  for (const change of candidates) left = environmentAfter(left, files, change);
  return left;
}
