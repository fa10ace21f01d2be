import { parses } from "../../source/definitions.ts";
import { hasParser, isScript, languageOf } from "../../source/language.ts";
import { dedent, trimLines } from "../../source/lines.ts";
import { asFunctions } from "../../source/methods.ts";
import type { CodeBlock, ReplyPart } from "./fences.ts";
import { pathAlone, pathIntroduced, pathsIn } from "./file-names.ts";

/** A piece of code in a reply, with the file that the reply says it belongs to. */
export interface Block extends Omit<CodeBlock, "kind" | "info"> {
  path: string | null;
}

const NOT_CODE =
  /^(bash|sh|shell|zsh|console|cmd|powershell|terminal|output|stdout|input|stdin|diff|patch)$/;
const ALIASES: Record<string, RegExp> = {
  python: /^(py|python)\d?$/,
  javascript: /^(jsx?|[cm]js|javascript|node(js)?|tsx?|typescript)$/,
  bash: /^(bash|sh|shell|zsh)$/,
  sql: /sql|^postgres/,
  postgresql: /sql|^postgres/,
  typescript: /^(jsx?|[cm]js|javascript|node(js)?|tsx?|typescript)$/,
};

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
  const tagged = Object.keys(ALIASES).find((name) => ALIASES[name]?.test(language));
  if (tagged) return ALIASES[tagged]?.test(languageOf(path) ?? "") ?? false;
  return pathAlone(lead) !== null || !/\b(run|running|output|prints?)\b/i.test(lead);
}

/** The blocks that hold code in the language. A wrong tag is overlooked when no block has the right one. */
export function inLanguage(blocks: Block[], language: string): Block[] {
  const alias = Object.hasOwn(ALIASES, language) ? ALIASES[language] : undefined;
  const tagged = blocks.filter(
    (block) => block.language === language || alias?.test(block.language),
  );
  const possible = blocks.filter((block) => {
    if (tagged.includes(block)) return true;
    if (block.language === "") return hasParser(language) || tagged.length === 0;
    return (
      tagged.length === 0 && !NOT_CODE.test(block.language) && parses(language, dedent(block.code))
    );
  });
  return possible.map((block) => {
    const code = withoutTagLine(block.code, alias);
    return { ...block, code: isScript(language) ? asFunctions(code) : code };
  });
}

/** Some models put the language on the line after the fence. */
function withoutTagLine(code: string, alias: RegExp | undefined): string {
  const [first = "", ...rest] = code.split("\n");
  return !first.trim().includes(" ") && alias?.test(first.trim().toLowerCase())
    ? trimLines(rest.join("\n"))
    : code;
}
