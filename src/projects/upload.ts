import { z } from "zod";
import { PROJECT_LIMITS, ProjectRequest } from "../core/api/projects.ts";
import type { Project } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { saveMerged } from "./changed-project.ts";
import { saveFiles, saveProject } from "./save.ts";
import { archiveSource } from "./sources/archive.ts";
import { megabytes } from "../core/upload/source.ts";
import { Spool } from "./sources/spool.ts";
import type { ProjectEnv } from "./store.ts";

export interface Upload {
  body: ReadableStream<Uint8Array>;
  name: string | undefined;
  /** An archive is the very tree: no folder around it is dropped, and no .gitignore applied. */
  exact?: boolean;
  /** The archive holds this one folder, which the user chose. */
  folder?: string;
  /** An archive's files are laid over this project's, at their own paths. */
  base?: Project;
  /** The largest git download to take. */
  gitBytes: number;
  /** Throws if the owner may not store so many more bytes. */
  checkRoom?: (bytes: number) => void;
  /** Asked about a git URL, and about each redirect from it. */
  mayFetch?: (url: URL) => boolean;
}

function badRequest(cause: string): Refusal {
  return new Refusal("bad_request", `${cause}. Send { "gitUrl", "ref" } or { "files" }.`);
}

/** Undefined for a body that is not JSON. */
async function readRequest(spool: Spool): Promise<ProjectRequest | undefined> {
  const start = new TextDecoder().decode(await spool.read(0, 512));
  if (!/^\s*[{[][^\0]*$/.test(start)) return undefined;
  if (spool.size > PROJECT_LIMITS.jsonBytes) {
    const cause = `A JSON body can hold ${megabytes(PROJECT_LIMITS.jsonBytes)}.`;
    throw new Refusal("project_too_large", `${cause} Send a zip or a tar instead.`, 413);
  }
  const text = new TextDecoder().decode(await spool.read(0, spool.size));
  try {
    return ProjectRequest.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    if (!issue) throw badRequest("The body is not valid JSON");
    throw badRequest(`${issue.path.join(".") || "The body"}: ${issue.message}`);
  }
}

/** Stores the project in a request's body. Its bytes tell what it is, whatever its content type. */
export async function saveUpload(
  env: ProjectEnv,
  owner: string,
  { body, name, exact, folder, base, gitBytes, mayFetch = () => true, checkRoom }: Upload,
): Promise<Project> {
  const spool = new Spool(env.R2_ARTIFACTS, `${owner}/uploads/${crypto.randomUUID()}/`);
  try {
    await spool.fill(body);
    checkRoom?.(spool.size);
    const request = await readRequest(spool);
    if (!request) {
      const archive = await archiveSource(spool);
      if (base) {
        const added = await saveProject(env, owner, { ...archive, origin: "files" });
        return await saveMerged(env, owner, base, added);
      }
      const origin = exact ? "git" : archive.origin;
      const source = { ...archive, origin, folder: folder && `${folder}/` };
      return await saveProject(env, owner, source, name);
    }

    const { files, gitUrl, ref } = request;
    if (files && !gitUrl) return await saveFiles(env, owner, files, { name });
    if (files || !gitUrl) throw badRequest("The body must name exactly one source");
    // isomorphic-git is large, and most starts never need it.
    const { gitSource, readGitAddress } = await import("./sources/git.ts");
    const address = readGitAddress(gitUrl, ref);
    const source = await gitSource(address, { maxBytes: gitBytes, mayFetch });
    return await saveProject(env, owner, source, name || address.name);
  } finally {
    await spool.discard();
  }
}
