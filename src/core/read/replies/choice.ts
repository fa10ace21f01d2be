import { splitReasoning } from "./reasoning.ts";

const NOUN = "(?:(?:proposal|option|candidate|solution|answer|choice|value|letter|result)\\s+)?";
const FIELD = "(?:vote|choice|answer|ruling|verdict|winner|decision|label|ballot|pick|selection)";
const VERB = "(?:vote(?: goes)?(?: for| to)?|choose|pick|select|prefer|go with|rule for|recommend)";
const PRAISE = "(?:correct|right|best|better|winner|preferred|stronger)";
/** Capital or not is checked afterwards, since the words around a label come in any case. */
const LABEL = "[(\\[\"'<]*(?<label>[a-z])(?![\\p{L}\\d_]|['’-]\\p{L})";

/** From the plainest way to state a choice to the weakest. The first that occurs decides. */
const STATEMENTS = [
  `\\bfinal ${FIELD}(?: is)?\\W{0,6}?${NOUN}${LABEL}`,
  `\\b${FIELD}["']?\\s*[:=]\\s*${NOUN}${LABEL}|\\\\boxed\\{(?:\\\\text\\{)?(?<boxed>[a-z])\\}`,
  `\\bI(?:'d|'ll| would| will)? ${VERB}:? ${NOUN}${LABEL}|\\b(?:${FIELD}|${PRAISE} \\w+) (?:is|goes to):?\\s+${NOUN}${LABEL.replace("label", "named")}`,
  `^[\\s>#-]*${NOUN}${LABEL}[)\\]"'>.!]*[ \\t]*$`,
  `(?<![\\p{L}\\d])${LABEL}\\)? (?:wins|is (?:the |clearly )*${PRAISE})\\b`,
  `^[ \\t>#-]*${NOUN}${LABEL}(?:[)\\].:,]| [-–—(]| because| since)`,
].map((source) => new RegExp(source, "gimu"));

/** Reads a ballot or a ruling. `label` is null unless the text chooses exactly one of `labels`. */
export function readChoice(
  text: string,
  labels: string[],
): { label: string | null; reason: string } {
  const answer = splitReasoning(text).text.trim();
  return { label: chosenLabel(answer, labels), reason: reasonIn(answer) };
}

function chosenLabel(answer: string, labels: string[]): string | null {
  const plain = answer.replace(/[*`$]|__/g, "");
  for (const statement of STATEMENTS) {
    const found = Array.from(plain.matchAll(statement)).flatMap((match) => labelsIn(match, plain));
    const named = new Set(found.filter((label) => labels.includes(label)));
    if (named.size > 0) return named.size === 1 ? ([...named][0] ?? null) : null;
  }
  const bold = new Set(
    Array.from(answer.matchAll(/\*\*(?:\w+ )?([A-Z])\.?\*\*/g), ([, label]) => label),
  );
  const [only] = labels.filter((label) => bold.has(label));
  const doubts = /\b(not|wrong|incorrect|fails?|neither)\b|n't/i.test(plain);
  return bold.size === 1 && !doubts ? (only ?? null) : null;
}

/** The label of a match, with any other that the text joins to it, as in "A or B". */
function labelsIn(match: RegExpExecArray, text: string): string[] {
  const letter = match.groups?.label ?? match.groups?.named ?? match.groups?.boxed ?? "";
  const start = match.index + match[0].lastIndexOf(letter);
  const before = text.slice(Math.max(0, start - 20), start);
  const after = text.slice(start + 1, start + 40);
  const label = letter.toUpperCase();
  if (letter !== label && !/^["')\].]*(,|\s*$|\n|\s*\})/.test(after)) return [];
  const isWord =
    /^[AI]$/.test(letter) &&
    /^ (?!is|because|since|as|and|or|has|was|wins|over|for|with|\w+s\b)[a-z]/.test(after);
  const isFaulted = /^\W{1,3}(is |it is )?(wrong|incorrect|fails)\b/i.test(after);
  const isDenied = /(\bnot|n't|\bnever) [\w ]*$/.test(before);
  if (isWord || isFaulted || isDenied) return [];
  const rival = /^\s*(?:or|and|\/|&|,)\s*(?:\w+ )?([A-Z])(?:\W*$|\n|[.,]| are| both)/.exec(
    after,
  )?.[1];
  const partner = /\b([A-Z]),? (?:nor|or|and) (?:\w+ )?$/.exec(before)?.[1];
  return [label, rival ?? label, partner ?? label];
}

function reasonIn(answer: string): string {
  const quoted = /"(?:reason|reasoning|explanation|rationale|why)"\s*:\s*("(?:\\.|[^"\\])*")/i.exec(
    answer,
  )?.[1];
  if (quoted) return unquoted(quoted);
  const bareChoice = new RegExp(`^\\W*(?:(?:final |my )?${FIELD}\\W+)?${NOUN}[a-z]\\W*$`, "i");
  return answer
    .split("\n")
    .filter((line) => line.length > 80 || !bareChoice.test(line))
    .join("\n")
    .replace(/^\W*reason(?:ing)?\W*:[\s*]*/im, "")
    .trim();
}

function unquoted(quoted: string): string {
  try {
    return String(JSON.parse(quoted));
  } catch {
    return quoted.slice(1, -1);
  }
}
