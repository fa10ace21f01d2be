import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { openDataFolder } from "../../../src/local/data-folder.ts";

let folder: string;
let stampPath: string;
let current: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "code-jury-test-"));
  stampPath = join(folder, "version.json");
  const opened = openDataFolder(folder);
  writeFileSync(join(opened.statePath, "cases"), "kept");
  opened.close();
  current = readFileSync(stampPath, "utf8");
});
afterEach(() => rmSync(folder, { recursive: true }));

it("opens its own folder again without a copy", () => {
  const opened = openDataFolder(folder);
  opened.close();
  expect(opened.backupPath).toBeUndefined();
});

it("copies an older folder before stamping it anew", () => {
  writeFileSync(stampPath, JSON.stringify({ format: 1, miniflare: "5.9.0" }));
  const { backupPath = "", close } = openDataFolder(folder);
  close();
  expect(readFileSync(join(backupPath, "state/cases"), "utf8")).toBe("kept");
  expect(readFileSync(stampPath, "utf8")).toBe(current);
});

it.for([
  { format: 1, miniflare: "10.0.0" },
  { format: 2, miniflare: "5.9.0" },
])("refuses a newer folder and leaves it as it was: %o", (stamp) => {
  writeFileSync(stampPath, JSON.stringify(stamp));
  expect(() => openDataFolder(folder)).toThrow("A newer Code Jury wrote");
  expect(JSON.parse(readFileSync(stampPath, "utf8"))).toEqual(stamp);
});

it("names a stamp that it cannot read", () => {
  writeFileSync(stampPath, "{");
  expect(() => openDataFolder(folder)).toThrow("is not a version stamp");
});

it("names a path that cannot be a folder", () => {
  expect(() => openDataFolder(stampPath)).toThrow(`Cannot keep data in ${stampPath}`);
});
