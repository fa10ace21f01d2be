import { pathAlone } from "../../replies/file-names.ts";

const MARKUP = /^[\s#*_=\-/>[`]+|[\s#*_=\-:\]`]+$/g;
const LONGEST = 80;

const NUMBERED =
  /^(?:(?:here(?:'s| is) )?(?:the )?(?:answer|solution|candidate|option|version|attempt|reply|response|implementation|model|patch) ?#?(?:\d{1,2}|[a-h]|one|two|three)\b|(?:first|second|third|fourth) (?:answer|solution|one|version|attempt|reply))/i;
const AUTHORED =
  /^(?:from |(?:and )?here(?:'s| is) (?:what )?|and |this is )?((?:chat ?gpt|gpt|claude|gemini|copilot|llama|deepseek|qwen|mistral|grok|cursor|codex|stack ?overflow|mine|my colleague)(?:[ -]?(?:\d[\w.]*|opus|sonnet|haiku|pro|flash))*)(?:['’]s)?(?: (?:said|says|wrote|gave(?: me)?|suggested|suggests|answered|replied|answer|version|solution|reply))?(?: this)?$/i;
const LETTERED = /^\W{0,4}([A-H])(?:[:)]|\*\*)\W{0,4}$/;
const CHAT_OPENING =
  /^(?:Sure|Certainly|Of course|Absolutely)[!,.].{0,80}\b(?:here|below|following)\b/i;

function bare(line: string): string {
  return line.length > LONGEST ? "" : line.replace(MARKUP, "");
}

/**
 * The name that a line gives to the answer under it, such as "Answer 2" or "Claude said:".
 * Empty for the opening words of a chat reply, which start an answer without naming it.
 */
export function labelIn(line: string): string | undefined {
  if (CHAT_OPENING.test(line)) return "";
  const words = bare(line.split(/:\** /, 1)[0] ?? "");
  if (NUMBERED.test(words) && !/[.?]/.test(words)) return words.replace(/^here(?:'s| is) /i, "");
  return AUTHORED.exec(words)?.[1] ?? LETTERED.exec(line)?.[1];
}

/** The file that a line names for the code under it. */
export function pathIn(line: string): string | undefined {
  return pathAlone(line.replace(/^\$ (?:cat|type) /, "")) ?? undefined;
}
