import { firstFailure, framesIn, isLibrary } from "../../core/read/message/frames.ts";
import type { Files } from "../../core/record/files.ts";
import type { Frame, Symptom } from "../../core/record/intake.ts";
import { outline } from "../../core/source/definitions.ts";
import { baseName } from "../../core/source/test-paths.ts";

/** The user's code, in which frames are looked up. */
export interface Sources {
  language: string;
  files: Files;
}

/** `elsewhere` has the report's place, in words. */
export type Placing = "same line" | "unknown" | { elsewhere: string };

export function lineAt({ files }: Sources, frame: Frame | undefined): string {
  return (frame && files[frame.path]?.split("\n")[frame.line - 1]?.trim()) ?? "";
}

/**
 * Compares where an error was raised with the report's innermost frame in the same code. A paste may
 * be a part of its file, so the line that a report quotes counts for more than that line's number.
 */
export function placingOf(raised: Frame | undefined, symptom: Symptom, sources: Sources): Placing {
  if (!raised) return "unknown";
  const quoted = framesIn(firstFailure(symptom.text));
  const lines = (sources.files[raised.path] ?? "").split("\n").map((line) => line.trim());
  const allLines = Object.values(sources.files).flatMap((text) =>
    text.split("\n").map((line) => line.trim()),
  );
  const defined = Object.values(sources.files)
    .flatMap((text) => outline(sources.language, text))
    .flatMap((statement) => [statement, ...statement.members])
    .filter(({ kind }) => kind !== "import")
    .flatMap(({ names }) => names);

  for (const [index, frame] of [...symptom.frames.entries()].toReversed()) {
    if (isLibrary(frame.path)) continue;
    const source = quoted[index]?.source ?? "";
    if (/\w/.test(source) && allLines.includes(source)) {
      const isSame = lines.some(
        (line, at) => line === source && isOneStatement(lines, at + 1, raised.line),
      );
      return isSame ? "same line" : { elsewhere: `\`${source}\`` };
    }
    const [name, ours] = [frame.name, raised.name].map((each) => each?.split(".").at(-1));
    if (name && defined.includes(name)) {
      if (ours && ours !== name && defined.includes(ours)) return { elsewhere: `\`${name}\`` };
      return frame.line === raised.line ? "same line" : "unknown";
    }
    const isSameFile =
      baseName(frame.path) === baseName(raised.path) || Object.keys(sources.files).length === 1;
    if (isSameFile && frame.line === raised.line && (!name || name === ours)) return "same line";
  }
  return "unknown";
}

/** Versions differ in which line of a long statement they name. */
function isOneStatement(lines: string[], first: number, second: number): boolean {
  const between = lines.slice(Math.min(first, second) - 1, Math.max(first, second) - 1);
  let depth = 0;
  return between.every((line) => {
    depth += line.split(/[([]/).length - line.split(/[)\]]/).length;
    return depth > 0;
  });
}
