import { MAX_EXAMPLES } from "./reading.ts";
import { readValue } from "./tokens.ts";

/** What was typed at a prompt, and what came back. */
export interface Exchange {
  start: number;
  end: number;
  source: string;
  output: string;
}

const PROMPT =
  /^[ \t*/]{0,80}(?:>>>|In \[\d+\]:|>(?= (?:const|let|var|await|new) | [\w$.]+\(.*\);? *$))\s/;
const CONTINUATION = /^[ \t*/]{0,80}\.\.\.:?(?: |$)/;
const CLOSING = /"""|'''|\*\/|^\s*(?:```|~~~)/;
const SENTENCE = /^\s*(?:\p{Lu}\p{Ll}*:|\(?\p{L}+[,:]? \p{L}|(?:#|\/\/))/u;

export function exchangesIn(text: string): Exchange[] {
  const exchanges: Exchange[] = [];
  let open: Exchange | null = null;
  /** What stands before the prompt: indentation, or the stars of a comment. */
  let gutter = "";
  let start = 0;
  for (const whole of text.split("\n")) {
    const prompt = PROMPT.exec(whole)?.[0];
    const closing = prompt ? /"""\s*$/.exec(whole) : CLOSING.exec(whole);
    const line = whole.slice(0, closing?.index).trimEnd();
    const continuation = CONTINUATION.exec(line)?.[0];
    const shown = line.startsWith(gutter.trimEnd()) ? line.slice(gutter.trimEnd().length) : line;
    if (prompt) {
      if (exchanges.length > MAX_EXAMPLES) break;
      gutter = prompt.slice(0, prompt.search(/[>I]/));
      open = {
        start: start + gutter.length,
        end: 0,
        source: line.slice(prompt.length),
        output: "",
      };
      exchanges.push(open);
    } else if (open?.output === "" && continuation) {
      open.source += `\n${line.slice(continuation.length)}`;
    } else if (open && shown !== "" && !(isValue(open.output) && SENTENCE.test(shown))) {
      const output = line.startsWith(gutter) ? line.slice(gutter.length) : shown.trimStart();
      open.output += `${output.replace(/^Out ?\[\d+\]: /, "")}\n`;
    } else open = null;
    if (open) open.end = start + line.length;
    if (closing) open = null;
    start += whole.length + 1;
  }
  return exchanges.map((each) => ({ ...each, output: each.output.trimEnd() }));
}

export function isValue(output: string): boolean {
  const text = output.length < 2000 ? output.trim() : "";
  return readValue(text, 0)?.end === text.length;
}
