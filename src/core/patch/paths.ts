import type { Files } from "../record/files.ts";

/** Whether writing to the path stays inside the workspace and outside git's own folder. */
export function isSafePath(path: string): boolean {
  if (/^(~|[a-z]:)|\\|\p{Cc}/iu.test(path)) return false;
  return path.split("/").every((part) => !/^(|\.|\.\.|\.git|__proto__)$/i.test(part));
}

export function tidyPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}

export function fileAt<Value>(byPath: Record<string, Value>, path: string): Value | undefined {
  return Object.hasOwn(byPath, path) ? byPath[path] : undefined;
}

/** The file that a path means, though it has leading folders too many or too few. */
export function knownPath(files: Files, path: string): string | null {
  if (Object.hasOwn(files, path)) return path;
  const paths = Object.keys(files);
  const [longest] = paths
    .filter((known) => path.endsWith(`/${known}`))
    .sort((a, b) => b.length - a.length);
  const [deeper, rival] = paths.filter((known) => known.endsWith(`/${path}`));
  return longest ?? (rival === undefined ? (deeper ?? null) : null);
}

/** Git's quoting: a path with anything but plain ASCII becomes a C string of its UTF-8 bytes. */
export function quotePath(path: string): string {
  if (!/[^ -~]|["\\]/.test(path)) return path;
  const escaped = Array.from(new TextEncoder().encode(path), (byte) => {
    const letter = String.fromCharCode(byte);
    return /[^ -~]|["\\]/.test(letter) ? `\\${byte.toString(8).padStart(3, "0")}` : letter;
  });
  return `"${escaped.join("")}"`;
}

export function unquotePath(text: string): string {
  if (!/^".*"$/.test(text)) return text;
  const bytes = Array.from(text.slice(1, -1).matchAll(/\\([0-7]{3})|\\?(.)/gu)).flatMap(
    ([, octal, letter]) =>
      octal ? Number.parseInt(octal, 8) : Array.from(new TextEncoder().encode(letter)),
  );
  return new TextDecoder().decode(Uint8Array.from(bytes));
}
