import { TreeDraft } from "../../patch/tree-draft.ts";
import type { KnownFiles, LeftOut, Span } from "../../record/files.ts";
import type { Intake } from "../../record/intake.ts";

/** What a reply is an answer to. */
export interface Target
  extends Pick<Intake, "language" | "mainFile" | "entry" | "files" | "renamedFrom">,
    Partial<Omit<KnownFiles, "files">> {
  /** The definitions that the model was shown. */
  spans?: Span[];
  /** The paths that no change can carry. */
  fixed?: LeftOut[];
  /** The bytes of `binaries`, where they are at hand. */
  contents?: ReadonlyMap<string, Uint8Array>;
}

export function draftOf({ files, formats = {}, binaries, contents }: Target): TreeDraft {
  return new TreeDraft({ files, formats, binaries }, contents);
}
