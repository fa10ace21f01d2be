import type { CaseRequest } from "../core/api/cases.ts";
import type { CaseState } from "../core/case/state.ts";
import type { ModelReading } from "../core/read/message/model-reading.ts";
import type { IntakeContext } from "../core/read/message/submission.ts";
import type { KnownFiles, Project } from "../core/record/files.ts";
import type { Secret } from "../core/record/secret.ts";
import { Refusal } from "../core/refusal.ts";
import { Catalogue } from "../core/secrets/catalogue.ts";
import { withRealValues } from "../core/secrets/request.ts";
import { isProject } from "../core/upload/file-kinds.ts";
import { saveFiles } from "../projects/save.ts";
import { getProject, projectStore } from "../projects/store.ts";
import type { JuryEnv } from "./addresses.ts";
import { gatherSecrets } from "./gather-secrets.ts";
import { readParent } from "./parent.ts";
import { readByModel, type Reader } from "./read-turn.ts";
import { addedFiles, filesAfter, type StartingTree, startingTree } from "./starting-tree.ts";

/** A request with all that it refers to, and a model's reading of it. */
export interface ReadRequest {
  request: CaseRequest;
  parent: CaseState | undefined;
  start: StartingTree | undefined;
  /** The files of a follow-up that join its parent's. */
  added: KnownFiles | undefined;
  /** What `readIntake` takes. */
  opened: CaseRequest;
  context: IntakeContext;
}

/** With `storesFiles`, loose files that make a project are stored as one. */
export async function readRequest(
  env: JuryEnv,
  owner: string,
  given: CaseRequest,
  { reader, storesFiles }: { reader: Reader | undefined; storesFiles: boolean },
): Promise<ReadRequest> {
  const parent =
    given.parentId === undefined ? undefined : await readParent(env, owner, given.parentId);
  const request = parent ? withRealValues(given, parent.secrets) : given;
  const added = parent && addedFiles(parent, request);
  const sent = added ? { ...request, files: undefined } : request;
  const project = await projectOf(env, owner, sent, parent, storesFiles);
  const store = projectStore(env, owner);
  const start = project && (await startingTree(store, project, request, parent, added));
  const inherited = parent && (start?.known ?? filesAfter(parent));
  const known = start?.known ?? (added && inherited && joined(inherited, added));
  // A file of secrets is named, so that the case says that it was left out.
  const withheld = (added?.leftOut ?? []).map(({ path }): [string, string] => [path, ""]);
  const opened = known
    ? { ...request, files: { ...known.files, ...Object.fromEntries(withheld) } }
    : request;
  const context: IntakeContext = {
    project,
    formats: known?.formats,
    binaries: start?.known.binaries,
    contents: start?.contents,
    parent: parent &&
      inherited && {
        intake: { ...parent.opening.intake, entry: parent.entry, formats: inherited.formats },
        files: inherited.files,
      },
  };
  const secrets = (): Promise<Secret[]> => {
    const candidates = (request.candidates ?? []).map(({ files = {} }) => ({ files }));
    const intake = { files: opened.files ?? {}, candidates };
    const words = [
      ...(request.tests ?? []),
      ...(request.candidates ?? []).map(({ code = "", patch = "" }) => code + patch),
    ];
    return gatherSecrets(
      { intake, project, message: request.task },
      { known: parent?.secrets, words, store },
    );
  };
  context.reading = reader && (await readByModel(opened, context, reader, secrets));
  return { request, parent, start, added, opened, context };
}

function joined(below: KnownFiles, above: KnownFiles): KnownFiles {
  return {
    files: { ...below.files, ...above.files },
    formats: { ...below.formats, ...above.formats },
  };
}

/** What the user says to a jury is read as a follow-up would be. */
export async function readRemark(
  state: CaseState,
  text: string,
  reader: Reader | undefined,
): Promise<ModelReading | undefined> {
  const { language } = state.opening.intake;
  const parent = { intake: { ...state.opening.intake, entry: state.entry }, files: state.files };
  const secrets = async (): Promise<Secret[]> => {
    const catalogue = new Catalogue(state.secrets);
    catalogue.read(text);
    return catalogue.list();
  };
  return reader && readByModel({ task: text, language }, { parent }, reader, secrets);
}

async function projectOf(
  env: JuryEnv,
  owner: string,
  { projectId, files, formats, testCommand }: CaseRequest,
  parent: CaseState | undefined,
  storesFiles: boolean,
): Promise<Project | undefined> {
  const hasFiles = files !== undefined && Object.keys(files).length > 0;
  if (projectId !== undefined && hasFiles) {
    const message =
      "A case takes files or a projectId, not both. Upload them together as one project.";
    throw new Refusal("files_and_project", message);
  }
  let project = hasFiles ? undefined : parent?.opening.project;
  if (projectId !== undefined) project = await getProject(env, owner, projectId);
  else if (hasFiles && storesFiles && isProject(files, testCommand))
    project = await saveFiles(env, owner, files, { formats });
  if (!project || testCommand === undefined) return project;
  return { ...project, testCommand: testCommand.trim() || null };
}
