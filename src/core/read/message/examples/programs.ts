import { trimLines } from "../../../source/lines.ts";
import { withoutMargin } from "../blocks/tidy.ts";
import { type ExamplesFound, MAX_EXAMPLES, type Setting, wordsOf } from "./reading.ts";
import { unquoted } from "./spelling.ts";
import { readValue } from "./tokens.ts";

const HEADING =
  /^[ \t#*_>]{0,20}(?:(sample|example|expected|actual|test|my|for) )?(input|stdin|output|stdout)(?: #?\d+)?[*_]{0,2}(?::[*_]{0,2}[ \t]*|[ \t]*$)/gim;
const INLINE =
  /\b(?:for|given|with|on)(?: the)?(?: input| stdin)? (?=["'“`])|\b(?:for|given|with|on)(?: the)? (?:input|stdin) /gi;
const PRINTS =
  /^,? (?:(?:it|the program|the script|the output) )?(should |must )?(?:prints?|outputs?|gives?|is|be|->|=>) /i;
/** Under "Input" a problem statement describes the format before it gives a sample. */
const DESCRIPTION =
  /\b(?:line|lines|integers?|contains?|consists?|separated|denot\w+)\b|^(?:print|output|an? single) /i;

interface Section {
  start: number;
  end: number;
  isInput: boolean;
  qualifier: string;
  content: string;
}

/** Samples for a program that reads standard input. */
export function readSamples(text: string, setting: Setting): ExamplesFound[] {
  const sections = sectionsIn(text);
  const findings: ExamplesFound[] = [];
  for (const [index, input] of sections.entries()) {
    const following = sections.slice(index + 1, index + 3);
    const outputs = following[0]?.isInput ? [] : following.filter(({ isInput }) => !isInput);
    const last = outputs.at(-1);
    if (!input.isInput || !last || outputs.some(({ content }) => content === "")) continue;
    const describes = [input, ...outputs].some((each) => DESCRIPTION.test(each.content));
    if (describes && input.qualifier === "") continue;
    const prose = wordsOf(text, input.start, last.end);
    const examples = outputs.map(({ qualifier, content }) => {
      const isSeen = /actual|my/.test(qualifier) || (qualifier === "" && outputs.length > 1);
      const body = { form: "program" as const, stdin: `${input.content}\n`, prints: content };
      return { meaning: isSeen ? ("observed" as const) : ("wanted" as const), body, prose };
    });
    findings.push({ start: input.start, end: last.end, examples });
  }
  return findings.length > 0 ? findings : readInlineSamples(text, setting);
}

function sectionsIn(text: string): Section[] {
  const headings = [...text.matchAll(HEADING)].slice(0, 2 * MAX_EXAMPLES);
  return headings.map((heading, index) => {
    const from = heading.index + heading[0].length;
    const rest = text.slice(from, headings[index + 1]?.index);
    const fenced = /^\s*(`{3,}|~{3,})\w*\n([^]*?)\n?[ \t]*\1/.exec(rest);
    const plain =
      /^\s*[^]*?(?=\n[ \t]*\n|\n\W{0,8}(?:explanation|note|example|```)|$)/i.exec(rest)?.[0] ?? "";
    return {
      start: heading.index,
      end: from + (fenced?.[0] ?? plain).length,
      isInput: /in/i.test(heading[2] ?? ""),
      qualifier: heading[1]?.toLowerCase() ?? "",
      content: withoutPadding(fenced?.[2] ?? plain),
    };
  });
}

function withoutPadding(sample: string): string {
  const lines = sample.split("\n").map((line) => line.trimEnd());
  return withoutMargin(trimLines(lines.join("\n"))).replace(/^`([^`]*)`$/, "$1");
}

/** "For the input `3 4` it prints `7`." */
function readInlineSamples(text: string, { reportsBug }: Setting): ExamplesFound[] {
  return [...text.matchAll(INLINE)].slice(0, MAX_EXAMPLES).flatMap((match) => {
    const input = readSample(text, match.index + match[0].length);
    const link = input && PRINTS.exec(text.slice(input.end, input.end + 60));
    const output = link && readSample(text, input.end + link[0].length);
    if (!output || !/^(?:$|[.,;)\n]| and | but )/.test(text.slice(output.end, output.end + 5)))
      return [];
    const body = { form: "program" as const, stdin: `${input.text}\n`, prints: output.text };
    const meaning = reportsBug && !link[1] ? "observed" : "wanted";
    const prose = wordsOf(text, match.index, output.end);
    return { start: match.index, end: output.end, examples: [{ meaning, body, prose }] };
  });
}

function readSample(text: string, at: number): { text: string; end: number } | null {
  const near = text.slice(at, at + 500);
  const plain = /^`([^`\n]+)`|^(-?\d+(?:\.\d+)?(?: -?\d+(?:\.\d+)?)*)/.exec(near);
  if (plain)
    return { text: (plain[1] ?? plain[0]).replaceAll("\\n", "\n"), end: at + plain[0].length };
  const value = readValue(near, 0);
  const [token] = value?.tokens ?? [];
  return value && token?.kind === "string" ? { text: unquoted(token), end: at + value.end } : null;
}
