import { z } from "zod";
import { Files } from "../record/files.ts";

const MB = 1024 * 1024;

export const PROJECT_LIMITS = {
  /** Of what is kept, after ignore rules. */
  files: 50_000,
  bytes: 200 * MB,
  /** A larger file is left out. */
  fileBytes: 25 * MB,
  /** A change travels in the record of its case, so a larger file of it is not judged. */
  changedFileBytes: 2 * MB,
  /** The files that a juror may change at once. */
  filesInReply: 200,
  /** An archive as it is sent. */
  uploadBytes: 250 * MB,
  /** An archive's whole contents, ignored files included. */
  unpackedFiles: 300_000,
  unpackedBytes: 1024 * MB,
  jsonBytes: 16 * MB,
  /** A git fetch or push is held in memory, of which a deployed Worker has 128 MB. */
  deployedGitBytes: 20 * MB,
} as const;

/** The JSON body of `POST /api/projects`: one of `gitUrl` and `files`. Any other body is an archive. */
export const ProjectRequest = z.object({
  gitUrl: z.string().max(2000).optional(),
  /** A branch, a tag or a whole commit id. */
  ref: z.string().max(255).optional(),
  files: Files.optional(),
});
export type ProjectRequest = z.infer<typeof ProjectRequest>;

/** The answer to `POST /api/cases/:id/repository`. */
export const CaseRepository = z.object({
  /** It holds a token that can only read, until `expiresAt`. */
  cloneUrl: z.string(),
  expiresAt: z.string(),
  branches: z.array(z.string()),
});
export type CaseRepository = z.infer<typeof CaseRepository>;
