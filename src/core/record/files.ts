import { z } from "zod";

/** Text by path. In a record, text is decoded, has no BOM and ends its lines with LF. */
export const Files = z.record(z.string(), z.string());
export type Files = z.infer<typeof Files>;

/** What a proposal does to a tree. A rename is one path removed and another written. */
export const Change = z.object({
  /** Whole texts, only those that it wrote or changed. */
  files: Files,
  removed: z.array(z.string()).optional(),
  /** Whether a file is executable afterwards, only where that changes or a new file is. */
  executable: z.record(z.string(), z.boolean()).optional(),
  /** In base64, written files whose bytes do not follow from `files`: binary ones, or text stored anew. */
  bytes: z.record(z.string(), z.string()).optional(),
});
export type Change = z.infer<typeof Change>;

/** How a user's file was stored, so that a patch can give it back the same way. */
export const FileFormat = z.object({
  /** `latin1` is read as Windows-1252, as it is on the web. */
  encoding: z.enum(["utf-8", "utf-16le", "utf-16be", "latin1"]),
  bom: z.boolean(),
  lineEnd: z.enum(["lf", "crlf", "cr"]),
  /** In a file with mixed line ends, the lines (from 1) that end the other way. */
  oddLines: z.array(z.number()).optional(),
  executable: z.boolean(),
});
export type FileFormat = z.infer<typeof FileFormat>;

/** Files that are binary or too large to read, by path. `id` is git's id for the bytes. */
export const Binaries = z.record(z.string(), z.object({ id: z.string(), executable: z.boolean() }));

/** What a record holds of a tree: all of a snippet, and the files of a project that were opened. */
export const KnownFiles = z.object({
  files: Files,
  formats: z.record(z.string(), FileFormat),
  binaries: Binaries.optional(),
});
export type KnownFiles = z.infer<typeof KnownFiles>;

/** A definition in a file. Lines count from 1 and include both ends. */
export const Span = z.object({
  path: z.string(),
  name: z.string(),
  startLine: z.number(),
  endLine: z.number(),
});
export type Span = z.infer<typeof Span>;

export const LeftOut = z.object({
  path: z.string(),
  reason: z.enum(["secret", "ignored", "link", "large", "submodule", "absent"]),
});
export type LeftOut = z.infer<typeof LeftOut>;

/** A stored set of files, too many for a record. */
export const Project = z.object({
  id: z.string(),
  name: z.string(),
  fileCount: z.number(),
  bytes: z.number(),
  language: z.string().nullable(),
  testCommand: z.string().nullable(),
  leftOut: z.array(LeftOut),
  /** Where each symbolic link that stays inside the project leads. */
  links: z.record(z.string(), z.string()).optional(),
  /** For an upload of one folder: its path in the archive, and that of the project's root. */
  dropped: z.object({ folder: z.string(), root: z.string() }).optional(),
});
export type Project = z.infer<typeof Project>;
