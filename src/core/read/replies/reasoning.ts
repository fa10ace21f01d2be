const TAGS = [
  "think",
  "thinking",
  "thought",
  "reasoning",
  "reflection",
  "scratchpad",
  "seed:think",
];

const MARKERS: [opener: string, closer: string][] = [
  ...TAGS.map((tag): [string, string] => [`<${tag}>`, `</${tag}>`]),
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|START_THINKING|>", "<|END_THINKING|>"],
  ["<|channel|>analysis<|message|>", "<|channel|>final<|message|>"],
];
const OPENERS = MARKERS.map(([opener]) => opener);
const CLOSERS = MARKERS.map(([, closer]) => closer);

/** Tokens that wrap an answer, and do not end it. */
const WRAPPERS = [
  "<|im_start|>assistant",
  "<|assistant|>",
  "<|channel|>final<|message|>",
  "<|begin_of_solution|>",
  "<|START_RESPONSE|>",
  "<answer>",
];
const ENDINGS = [
  "</s>",
  "[INST]",
  "[/INST]",
  "<end_of_turn>",
  "<start_of_turn>",
  "<eos>",
  "</answer>",
];
const TEMPLATE_TOKEN = /<[|｜][\w▁]+[|｜]>/;
const USER_TURN =
  /^(?:#{2,3} ?(?:User|Human|Instruction):?$|(?:#{2,3} ?)?(?:USER|User|HUMAN|Human):)/;

function anyOf(markers: string[]): string {
  return markers.map((marker) => marker.replace(/[|[\]]/g, "\\$&")).join("|");
}

const OPENER = new RegExp(`^[ \\t]*(?:${anyOf(OPENERS)})`, "gim");
const CLOSER = new RegExp(anyOf(CLOSERS), "gi");
const WRAPPER = new RegExp(`^\\s*(?:${anyOf(WRAPPERS)})`);
const ENDING = new RegExp(`${anyOf(ENDINGS)}|${TEMPLATE_TOKEN.source}|${USER_TURN.source}`, "gm");

/**
 * Parts a model's reasoning from its answer. Call it on all the text so far as a reply streams:
 * a marker that has only half arrived is in neither part.
 */
export function splitReasoning(reply: string): { text: string; reasoning: string } {
  let rest = withoutHalfMarker(reply).replace(WRAPPER, "");
  let text = "";
  const thoughts: string[] = [];
  for (;;) {
    const opener = find(OPENER, rest, (before) => !isInFence(before));
    // A template may open the reasoning in the prompt, so that the reply only closes it.
    const closer = find(
      CLOSER,
      rest,
      (before) => !isQuoted(before) && (opener !== null || !isMarkup(before)),
    );
    const opens = opener !== null && (!closer || opener.from < closer.from);
    if (opens && endOfTurn(rest) < opener.from) break;
    if (opens) text += rest.slice(0, opener.from);
    if (opens || closer) thoughts.push(rest.slice(opens ? opener.to : 0, closer?.from));
    if (!closer) {
      if (opens) rest = "";
      break;
    }
    rest = rest.slice(closer.to).replace(WRAPPER, "");
  }
  text += rest.slice(0, endOfTurn(rest));
  const reasoning = thoughts.map((thought) => thought.replace(/<\|end\|>[^]*/, "").trim());
  return { text: text.replace(/^\s*\n/, ""), reasoning: reasoning.filter(Boolean).join("\n\n") };
}

function find(
  pattern: RegExp,
  text: string,
  counts: (before: string, match: string) => boolean,
): { from: number; to: number } | null {
  for (const match of text.matchAll(pattern)) {
    if (counts(text.slice(0, match.index), match[0]))
      return { from: match.index, to: match.index + match[0].length };
  }
  return null;
}

function endOfTurn(text: string): number {
  const ending = find(ENDING, text, (before, match) => {
    if (USER_TURN.test(match)) return before.trim() !== "" && !isInFence(before);
    const closesElement = match.startsWith("</") && before.includes(match.replace("/", ""));
    const isIndex = match.startsWith("[") && /\w$/.test(before);
    return !isQuoted(before) && !closesElement && !isIndex;
  });
  return ending?.from ?? text.length;
}

function isInFence(before: string): boolean {
  return (before.match(/^[ \t]*```/gm)?.length ?? 0) % 2 === 1;
}

/** A closing tag in a fence belongs to the code, if the code opened it. */
function isMarkup(before: string): boolean {
  return (
    isInFence(before) &&
    (OPENERS.some((opener) => before.includes(opener)) || !before.endsWith("\n"))
  );
}

/** Code about these markers has them in strings, and prose has them in backticks. */
function isQuoted(before: string): boolean {
  if (/(^|[\s([,=])[rbf]?["'`]$/.test(before.slice(-3)) && !before.endsWith("``")) return true;
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return isInFence(before) && ['"', "'", "`"].some((quote) => line.split(quote).length % 2 === 0);
}

function withoutHalfMarker(text: string): string {
  const tail = text.slice(-40);
  const markers = [...OPENERS, ...CLOSERS, ...WRAPPERS, ...ENDINGS];
  for (const { index } of tail.matchAll(/[<[◁]/g)) {
    const part = tail.slice(index);
    const isHalf = markers.some((marker) => marker !== part && marker.startsWith(part));
    if (isHalf || /^<[|｜][\w▁]*[|｜]?$/.test(part)) return text.slice(0, -part.length);
  }
  return text;
}
