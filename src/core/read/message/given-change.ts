import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Candidate } from "../../api/cases.ts";
import { applyPatch } from "../../patch/apply-patch.ts";
import { changedPaths, partOf } from "../../patch/change.ts";
import { decodeFile, encodeFile } from "../../patch/file-format.ts";
import { leftOutAt } from "../../patch/left-out.ts";
import { fileAt } from "../../patch/paths.ts";
import type { Change, Files, LeftOut } from "../../record/files.ts";
import { Refusal } from "../../refusal.ts";
import { pathsNamed } from "../replies/proposal.ts";
import { draftOf, type Target } from "../replies/target.ts";
import { isSecretPath } from "../../secrets/secret-files.ts";
import { readFiles, workspacePath } from "./request.ts";

/** A user's change, and the parts of it that cannot be judged. */
export type GivenChange = Change & { leftOut?: LeftOut[] };

/** The paths that a candidate may change, for the caller to load before reading it. */
export function pathsOfCandidate({ files = {}, code, patch, ...rest }: Candidate): string[] {
  const given = changedPaths({ files, ...rest }).map(workspacePath);
  return [...given, ...pathsNamed(patch ?? code ?? "")];
}

/** The text files that a candidate gives whole. */
export function textsOf({ files = {}, bytes = {} }: Candidate): Files {
  const decoded = Object.entries(bytes).flatMap(([path, text]) => {
    const file = decodeFile(bytesOf(path, text));
    return file ? [[path, file.text] as const] : [];
  });
  return { ...files, ...Object.fromEntries(decoded) };
}

function bytesOf(path: string, base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    const message = `The \`bytes\` of ${path} are not base64. Encode them without line breaks, or send the text in \`files\`.`;
    throw new Refusal("bad_candidate", message);
  }
}

function whyLeftOut({ fixed = [] }: Target, path: string): LeftOut | undefined {
  return isSecretPath(path) ? { path, reason: "secret" } : leftOutAt(fixed, path);
}

function withLeftOut(change: Change, leftOut: LeftOut[]): GivenChange {
  const byPath = new Map(leftOut.map((each) => [each.path, each]));
  return byPath.size > 0 ? { ...change, leftOut: [...byPath.values()] } : change;
}

export function changeFromPatch(patch: string, candidate: Candidate, target: Target): GivenChange {
  const draft = draftOf(target);
  const leftOut = applyPatch(draft, patch.replace(/^\uFEFF/, ""), {
    exactIn: candidate.encoding === "latin1" ? "latin1" : "utf-8",
    leftOutAt: (path) => whyLeftOut(target, path),
  });
  return withLeftOut(draft.change(), leftOut);
}

/** A candidate's `files`, `bytes`, `removed` and `executable`. */
export function changeFromFiles(candidate: Candidate, target: Target): GivenChange {
  const given = withWorkspacePaths(candidate);
  const leftOut = changedPaths(given).flatMap((path) => whyLeftOut(target, path) ?? []);
  const carried = partOf(given, (path) => !whyLeftOut(target, path));
  const { files, formats } = readFiles(carried.files);

  const draft = draftOf(target);
  for (const path of carried.removed ?? []) {
    if (!draft.has(path)) {
      const message = `It removes ${path}, which is not among the files. Send that file too, or correct the path.`;
      throw new Refusal("bad_candidate", message);
    }
    draft.remove(path);
  }
  for (const [path, format] of Object.entries(formats)) {
    const text = files[path] ?? "";
    const { encoding } = fileAt(draft.tree.formats, path) ?? format;
    // Text with plain line ends is stored as its file is. Any other means the ends that it has.
    const isPlain = text === carried.files[path] || encoding !== "utf-8";
    if (isPlain) draft.writeText(path, text);
    else draft.write(path, encodeFile(text, format));
  }
  for (const [path, text] of Object.entries(carried.bytes ?? {})) {
    draft.write(path, bytesOf(path, text));
  }
  const change = draft.apply({ files: {}, executable: carried.executable }).change();
  // The user's own code can be put to the jury as it is.
  const whole = { ...change, files: { ...files, ...change.files } };
  return withLeftOut(whole, [...(candidate.leftOut ?? []), ...leftOut]);
}

function withWorkspacePaths({
  files = {},
  removed = [],
  executable = {},
  bytes = {},
}: Candidate): Change {
  const renamed = <Value>(byPath: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(byPath).map(([path, value]) => [workspacePath(path), value]));
  return {
    files: renamed(files),
    removed: removed.map(workspacePath),
    executable: renamed(executable),
    bytes: renamed(bytes),
  };
}
