import { styleText } from "node:util";
import { unlinked } from "../core/present/text.ts";
import { splitFences } from "../core/read/replies/fences.ts";

export type Stream = NodeJS.WriteStream;
export type Style = Parameters<typeof styleText>[0];

const WIDEST = 110;
const CONTROL = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu;

function escaped(letter: string): string {
  return `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from users, models and programs may not drive the terminal, or reorder what it shows. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROL, (letter) => {
    return letter < " " ? String.fromCharCode(0x2400 + letter.charCodeAt(0)) : escaped(letter);
  });
}

/** Plain where the stream is no terminal, or `NO_COLOR` is set. */
export function paint(style: Style, text: string, stream: Stream = process.stderr): string {
  return styleText(style, visible(text), { stream });
}

/** What the command is doing goes to stderr, so that stdout can be piped. */
export function say(text: string, style: Style = []): void {
  process.stderr.write(`${paint(style, text)}\n`);
}

export function print(text: string): void {
  process.stdout.write(`${visible(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(CONTROL, escaped)}\n`);
}

/** A pipe or a file gets the exact text. */
export function printExactly(text: string): void {
  process.stdout.write(process.stdout.isTTY ? visible(text) : text);
}

export function printTable(rows: string[][]): void {
  if (!process.stdout.isTTY) return print(rows.map((row) => row.join("\t")).join("\n"));
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(width(column)));
    print(cells.join("  ").trimEnd());
  }
}

function wrapped(line: string, width: number): string[] {
  const pieces = line.match(new RegExp(`.{1,${width}}(?: +|$)|\\S{1,${width}}`, "gu")) ?? [""];
  return pieces.map((piece) => piece.trimEnd());
}

/** Wraps to a terminal's width, and colours `code`. Lines after the first start at `indent`. */
export function sentence(text: string, indent: number, stream: Stream): string {
  const width = stream.isTTY ? Math.min(stream.columns || 80, WIDEST) - indent - 1 : 0;
  const lines = visible(text)
    .split("\n")
    .flatMap((line) => (width >= 15 ? wrapped(line, width) : [line]));
  return lines.join(`\n${" ".repeat(indent)}`).replace(/(`+)(?!`)(.+?)\1/gs, (whole, _, code) => {
    const painted = paint("cyan", String(code), stream);
    return painted === code ? whole : painted;
  });
}

export function listing(code: string, language: string, stream: Stream): string {
  const styles: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };
  return visible(code)
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => paint((language === "diff" && styles[line.charAt(0)]) || [], line, stream))
    .join("\n");
}

/** Outside code spans, leaves only the words of bold text and the characters of escapes. */
function withoutMarkup(text: string): string {
  const markup = /\\([\\`*_[\]<>#!|~])|(`+).+?\2|(?<!\S)\*\*(\w[^*\n]*)\*\*/g;
  return text.replace(
    markup,
    (whole, escape?: string, _?, bold?: string) => escape ?? bold ?? whole,
  );
}

export function markdown(text: string, stream: Stream): string {
  return splitFences(text)
    .map((part) =>
      part.kind === "code"
        ? listing(part.code, part.language, stream).replace(/^/gm, "    ")
        : sentence(withoutMarkup(unlinked(part.text.trim())), 0, stream),
    )
    .filter(Boolean)
    .join("\n\n");
}
