import type { Behaviour, Cell } from "../record/evidence.ts";

/** What a cell shows, to follow a subject: "returns 4", "raises KeyError: 'a'". */
export function showCell(cell: Cell): string {
  if (cell.status === "timeout") return "does not finish in time";
  if (cell.status === "fault" || cell.status === "blocked") return "could not be run";
  const { mismatch } = cell.behaviour;
  if (mismatch) {
    return `returns ${mismatch.value} on ${mismatch.call}, where right code returns ${mismatch.expected}`;
  }
  return showBehaviour(cell.behaviour) || (cell.status === "wrong" ? "fails" : "has no effect");
}

function showBehaviour({ value, arguments: after, output, files, exception }: Behaviour): string {
  if (exception) {
    const error = [exception.type, exception.message].filter(Boolean).join(": ");
    return value === undefined ? `raises ${error}` : `returns ${value}, and then meets ${error}`;
  }
  const parts = [
    value !== undefined && `returns ${value}`,
    after !== undefined && `leaves its arguments as ${after}`,
    output && `prints ${JSON.stringify(output)}`,
    files && Object.keys(files).length > 0 && `writes ${Object.keys(files).join(", ")}`,
  ];
  return parts.filter(Boolean).join(" and ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Text on one line, in which nothing is read as Markdown. */
export function plain(text: string): string {
  return text.replaceAll(/[\\`*_[\]<>#!|~]/g, "\\$&").replaceAll(/\s+/g, " ");
}

/** Markdown code on one line, which nothing in the text can close. */
export function inlineCode(text: string): string {
  const opened = text.trim().replaceAll(/([:,([{])\s*\n\s*/g, "$1 ");
  const line = clipped(opened.replaceAll(/;?\s*\n\s*/g, "; "), 200);
  const ticks = "`".repeat(longestTicks(line) + 1);
  return line.includes("`") ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** A Markdown code block, which nothing in the text can close. */
export function fenced(text: string, language = ""): string {
  const ticks = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${ticks}${language}\n${text.replace(/\n$/, "")}\n${ticks}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
