import { once } from "node:events";
import { fstatSync, readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeFile, storedText } from "../core/patch/file-format.ts";
import type { FileFormat } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { say } from "./screen.ts";

/** A shell's pipe is there on purpose. A program that starts us may just have left its socket open. */
const FIRST_BYTE_MS = { pipe: 5000, socket: 300 };
const LONGEST_OUTPUT = 100_000;

export function isFile(word: string): boolean {
  try {
    return !statSync(word).isDirectory();
  } catch {
    return false;
  }
}

/** A file's text with its own line ends, which a patch must give back, and how it is stored. */
export interface TextFile {
  text: string;
  format: Pick<FileFormat, "encoding" | "executable">;
}

function textOf(bytes: Uint8Array, name: string, executable = false): TextFile {
  const decoded = decodeFile(bytes);
  if (!decoded) throw new Refusal("not_text", `${name} is not text. Give source code or a patch.`);
  const { text, format } = decoded;
  return { text: storedText(text, format), format: { encoding: format.encoding, executable } };
}

export function readTextFile(path: string): TextFile {
  if (!isFile(path)) throw new Refusal("no_file", `There is no file ${path}. Check its path.`);
  return textOf(readFileSync(path), path, (statSync(path).mode & 0o100) !== 0);
}

export function readText(path: string): string {
  return readTextFile(path).text;
}

/** Sorts a command's words into the message and the files that they name. */
export function sortWords(words: string[]): { message: string; paths: string[] } {
  const given = words.filter((word) => word !== "-");
  // After a quoted message, a lone word with a file's ending was meant as a file.
  const isQuoted = given.some((word) => /\s/.test(word));
  const isPath = (word: string): boolean => isFile(word) || (isQuoted && /^\S+\.\w+$/.test(word));
  return {
    message: given.filter((word) => !isPath(word)).join(" "),
    paths: given.filter(isPath),
  };
}

/** What was piped in. Unless it is `needed`, a silent input is not waited for. */
export async function readPiped(needed: boolean): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return "";
  const stat = fstatSync(0);
  if (!needed && (stat.isFIFO() || stat.isSocket())) {
    const signal = AbortSignal.timeout(FIRST_BYTE_MS[stat.isFIFO() ? "pipe" : "socket"]);
    const hasSpoken = await once(stdin, "readable", { signal }).catch(() => false);
    if (!hasSpoken) {
      if (stat.isFIFO())
        say("Nothing came on standard input, so it is not used. Add - to wait for it.");
      stdin.destroy();
      return "";
    }
  }
  return textOf(await buffer(stdin), "Standard input").text;
}

/** A test run's first failure is near its start, and its summary at its end. */
export function shortened(output: string): string {
  if (output.length <= LONGEST_OUTPUT) return output;
  return `${output.slice(0, LONGEST_OUTPUT / 2)}\n…\n${output.slice(-LONGEST_OUTPUT / 2)}`;
}

/** Takes the words after `--` as a test command. One word is already a line of shell. */
export function splitCommand(
  words: string[],
  argv: string[],
): { words: string[]; command?: string } {
  const count = argv.includes("--") ? argv.length - 1 - argv.indexOf("--") : 0;
  if (count === 0) return { words };
  const quoted = (word: string): string =>
    count === 1 || /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return { words: words.slice(0, -count), command: words.slice(-count).map(quoted).join(" ") };
}
