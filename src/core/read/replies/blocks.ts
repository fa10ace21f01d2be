import { languageCalled, languageOf, LANGUAGES } from "../../../languages/index.ts";
import { syntaxOf } from "../../../languages/syntaxes.ts";
import { parses } from "../../source/definitions.ts";
import { dedent, trimLines } from "../../source/lines.ts";
import type { CodeBlock, ReplyPart } from "./fences.ts";
import { pathAlone, pathIntroduced, pathsIn } from "./file-names.ts";

/** A piece of code in a reply, with the file that the reply says it belongs to. */
export interface Block extends Omit<CodeBlock, "kind" | "info"> {
  path: string | null;
}

const NOT_CODE =
  /^(bash|sh|shell|zsh|console|cmd|powershell|terminal|output|stdout|input|stdin|diff|patch)$/;

export function blocksOf(parts: ReplyPart[], files: string[] = []): Block[] {
  return parts.flatMap((part, index) => {
    if (part.kind === "prose" || part.code === "") return [];
    const before = parts[index - 1];
    const lead = before?.kind === "prose" ? (before.text.split("\n").at(-1) ?? "") : "";
    const [first = "", ...rest] = part.code.split("\n");
    const inside = pathAlone(first);
    // A file may well begin with a comment that gives its own name.
    const isOwnLine = files.some((text) => text.startsWith(`${first}\n`));
    const code = inside && !isOwnLine ? trimLines(rest.join("\n")) : part.code;
    const introduced = pathIntroduced(lead);
    const path =
      pathsIn(part.info)[0] ??
      inside ??
      (introduced && suits(part, introduced, lead) ? introduced : null);
    return { language: part.language, code, closed: part.closed, path };
  });
}

/** Prose also names a file before the command that runs it, its output, or code that reads it. */
function suits({ language }: CodeBlock, path: string, lead: string): boolean {
  if (NOT_CODE.test(language) && !/^(diff|patch)$/.test(language)) return path.endsWith(".sh");
  const tag = LANGUAGES.find((each) => each.tag?.test(language))?.tag;
  if (tag) return tag.test(languageOf(path) ?? "");
  return pathAlone(lead) !== null || !/\b(run|running|output|prints?)\b/i.test(lead);
}

/** The blocks that hold code in the language. A wrong tag is overlooked when no block has the right one. */
export function inLanguage(blocks: Block[], language: string): Block[] {
  const { tag, analysis } = syntaxOf(language);
  const isTag = (word: string): boolean =>
    word === language || (tag?.test(word) ?? languageCalled(word) === language);
  const tagged = blocks.filter((block) => isTag(block.language));
  const possible = blocks.filter((block) => {
    if (tagged.includes(block)) return true;
    if (block.language === "") return analysis !== undefined || tagged.length === 0;
    return (
      tagged.length === 0 && !NOT_CODE.test(block.language) && parses(language, dedent(block.code))
    );
  });
  return possible.map((block) => {
    const code = withoutTagLine(block.code, tag);
    return { ...block, code: analysis?.editing.looseMethods?.asFunctions(code) ?? code };
  });
}

/** Some models put the language on the line after the fence. */
function withoutTagLine(code: string, tag: RegExp | undefined): string {
  const [first = "", ...rest] = code.split("\n");
  return !first.trim().includes(" ") && tag?.test(first.trim().toLowerCase())
    ? trimLines(rest.join("\n"))
    : code;
}
