import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeFile,
  decodeText,
  encodeFile,
  PLAIN_FORMAT,
} from "../../../../src/core/patch/file-format.ts";
import { makePatch } from "../../../../src/core/patch/make-patch.ts";

const ENCODERS = {
  utf8: (text: string) => Buffer.from(text),
  utf8Bom: (text: string) => Buffer.from(`\uFEFF${text}`),
  latin1: (text: string) => Buffer.from(text, "latin1"),
  utf16: (text: string) => Buffer.from(text, "utf16le"),
  utf16Bom: (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  utf16Big: (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};
const paths = fc.constantFrom("a.py", "src/my file.py", "größe/名.py", 'say "hi".py', "b/a b.py");

function gitApply(
  path: string,
  bytes: Uint8Array | null,
  mode: number,
  patch: string,
): { bytes: Buffer; mode: number } {
  const folder = mkdtempSync(join(tmpdir(), "jury-patch-"));
  try {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (bytes) writeFileSync(file, bytes, { mode });
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    execFileSync("git", ["apply"], {
      cwd: folder,
      env,
      input: JSON.parse(JSON.stringify(patch)) as string,
      stdio: "pipe",
    });
    return { bytes: readFileSync(file), mode: statSync(file).mode & 0o100 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("git apply changes the edited lines and leaves every other byte", async () => {
  const line = fc.record({
    text: fc.constantFrom("x = 1", "\tcafé ", "-- a", "++ b", "\\ c", "@@ d"),
    end: fc.constantFrom("\n", "\r\n"),
    edit: fc.constantFrom("keep", "keep", "keep", "change", "drop"),
  });
  const property = fc.property(
    fc.array(line, { minLength: 1, maxLength: 20 }),
    fc.constantFrom(...Object.values(ENCODERS)),
    fc.record({
      path: paths,
      executable: fc.boolean(),
      tail: fc.constantFrom("", "end"),
      uniform: fc.constantFrom("\n", "\r\n", null),
    }),
    (drawn, encode, { path, executable, tail, uniform }) => {
      const lines = drawn.map((each, index) => ({
        ...each,
        text: `${each.text}${index}`,
        end: uniform ?? each.end,
      }));
      const bytes = encode(`é\n${lines.map(({ text, end }) => text + end).join("")}${tail}`);
      const decoded = decodeFile(bytes, executable);
      if (!decoded) throw new Error("Text was taken for binary.");
      const usual = decoded.format.lineEnd === "crlf" ? "\r\n" : "\n";
      const kept = lines
        .filter(({ edit }) => edit !== "drop")
        .map(({ text, end, edit }) => (edit === "keep" ? text + end : `new ü${usual}`));
      const wanted = `é\n${kept.join("")}${tail}`;
      const patch = makePatch(
        { files: { [path]: decoded.text }, formats: { [path]: decoded.format } },
        { files: { [path]: wanted.replaceAll("\r", "") } },
      );
      fc.pre(patch !== "");
      expect(gitApply(path, bytes, executable ? 0o755 : 0o644, patch)).toEqual({
        bytes: encode(wanted),
        mode: executable ? 0o100 : 0,
      });
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 60 });
}, 60_000);

test("any bytes are binary, or come back exactly", async () => {
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc
      .array(fc.constantFrom(13, 10, 0, 97, 0xff, 0xfe, 0xef, 0xbb, 0xbf))
      .map((list) => Uint8Array.from(list)),
  );
  const property = fc.property(bytes, (original) => {
    const decoded = decodeFile(original);
    expect(decoded ? encodeFile(decoded.text, decoded.format) : original).toEqual(original);
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});

test("formats are recognised", () => {
  expect(
    decodeFile(Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13])),
  ).toBeNull();
  expect(decodeFile(Buffer.from("é = 1", "utf16le").swap16())).toMatchObject({
    text: "é = 1",
    format: { encoding: "utf-16be", bom: false },
  });
  expect(decodeText("\uFEFFa\r\nb\nc\r\n")).toEqual({
    text: "a\nb\nc\n",
    format: { ...PLAIN_FORMAT, bom: true, lineEnd: "crlf", oddLines: [2] },
  });
});

test("Windows-1252 has the euro sign and curly quotes, and refuses what it lacks by name", () => {
  const bytes = Uint8Array.of(0x80, 0x93, 0x94, 0xe9, 0x81);
  const format = { ...PLAIN_FORMAT, encoding: "latin1" } as const;
  expect(decodeFile(bytes)).toEqual({ text: "€“”é\x81", format });
  expect(encodeFile("€“”é\x81", format)).toEqual(bytes);
  // A record that read the same bytes as Latin-1 holds control codes.
  expect(encodeFile("\x80\x93\x94é\x81", format)).toEqual(bytes);
  expect(() =>
    makePatch(
      { files: { "a.py": "é\n" }, formats: { "a.py": format } },
      { files: { "a.py": "é\n→\n" } },
    ),
  ).toThrow(/"→" \(U\+2192\) on line 2 of a.py.*Windows-1252.*convert the file to UTF-8/);
});

test.each(["\r", "\n"])("lines that end in CR are lines, where the last ends in %j", (last) => {
  const stored = `# Prices\rRATE = 1\rTAX = 2${last}`;
  const { text, format } = decodeText(stored);
  expect(text).toBe("# Prices\nRATE = 1\nTAX = 2\n");
  const before = { files: { "a.py": text }, formats: { "a.py": format } };
  const patch = makePatch(before, { files: { "a.py": text.replace("1", "3") } });
  const { bytes } = gitApply("a.py", Buffer.from(stored), 0o644, patch);
  expect(bytes.toString()).toBe(stored.replace("1", "3"));
});
