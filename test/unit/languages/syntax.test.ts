import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readIntake } from "../../../src/core/read/message/read-intake.ts";
import { readProposal } from "../../../src/core/read/replies/proposal.ts";
import { readAssertions } from "../../../src/core/source/assertions.ts";
import { changedCode } from "../../../src/core/source/changed-code.ts";
import { definitions } from "../../../src/core/source/definitions.ts";
import { showTest } from "../../../src/core/source/show-test.ts";
import { LANGUAGES, languageCalled, sourceLanguage } from "../../../src/languages/index.ts";
import { SYNTAXES, syntaxOf } from "../../../src/languages/syntaxes.ts";

const FOLDER = new URL("../../../src/languages/", import.meta.url);
const FENCE = "```";

/** The smallest whole file of each language. All but a query define `add`. */
const SAMPLES: Record<string, string> = {
  bash: '#!/bin/bash\nadd() {\n  echo "$(($1 + $2))"\n}',
  c: "#include <stdio.h>\n\nint add(int a, int b) {\n  return a + b;\n}",
  "c++": "#include <vector>\n\nint add(int a, int b) {\n  return a + b;\n}",
  go: "package main\n\nfunc add(a, b int) int {\n\treturn a + b\n}",
  java: "public class Solution {\n  static int add(int a, int b) {\n    return a + b;\n  }\n}",
  javascript: "function add(a, b) {\n  return a + b;\n}",
  postgresql: "SELECT (a + b)::text FROM pairs;",
  python: "def add(a, b):\n    return a + b",
  rust: "fn add(a: i32, b: i32) -> i32 {\n    a + b\n}",
  sql: "SELECT a + b FROM pairs;",
  typescript: "function add(a: number, b: number): number {\n  return a + b;\n}",
};

test("every folder's syntax is in the table, and no word stands for two languages", () => {
  const folders = readdirSync(FOLDER).filter((name) =>
    existsSync(new URL(`${name}/syntax/index.ts`, FOLDER)),
  );
  expect(LANGUAGES.filter(({ hasRunner }) => hasRunner)).toHaveLength(folders.length);
  for (const { name, aliases, family } of LANGUAGES) {
    expect(languageCalled(name)).toBe(name);
    for (const alias of aliases) expect([name, family]).toContain(languageCalled(alias));
  }
});

test("a language that is not known has its name, and nothing is claimed of its code", () => {
  const syntax = syntaxOf("constructor");
  expect(syntax).toMatchObject({
    title: "Constructor",
    defaultFile: "solution.txt",
    hasRunner: false,
  });
  expect(syntax.outline("def add(a, b): pass")).toEqual([]);
  expect(readAssertions(syntax.name, "add 1 2")).toEqual([{ form: "script", source: "add 1 2" }]);
});

describe.each(SYNTAXES.filter(({ hasRunner }) => hasRunner))("$name", (syntax) => {
  const { name: language, defaultFile, comment, tables, commands } = syntax;
  const code = SAMPLES[language] ?? "";

  test("is known by its file's name, and in a message by its code alone", () => {
    expect([language, syntax.family]).toContain(sourceLanguage(defaultFile));
    const intake = readIntake({ task: `Make this clearer.\n\n${FENCE}\n${code}\n${FENCE}` });
    expect(intake).toMatchObject({
      language,
      mainFile: defaultFile,
      entry: { name: tables ? null : "add" },
    });
    expect(intake.files).toEqual({ [defaultFile]: `${code}\n` });
  });

  test("a reply's code is found", () => {
    const entry = { shape: "function" as const, name: tables ? null : "add", stub: null };
    const text = `Here it is.\n\n${FENCE}${syntax.aliases[0]}\n${code}\n${FENCE}\n\n${FENCE}text\n3\n${FENCE}`;
    const reading = readProposal(
      { text, cut: false },
      { language, mainFile: defaultFile, entry, files: {} },
    );
    expect(reading).toMatchObject({ files: { [defaultFile]: `${code}\n` } });
  });

  test("a comment is not code", () => {
    const commented = `${code}\n${code.replace(/^/gm, `${comment} `)}\n`;
    const names = definitions(defaultFile, commented).map(({ name }) => name);
    expect(names).toEqual(tables ? [] : ["add"]);
    const changed = (text: string) =>
      changedCode({ [defaultFile]: `${code}\n` }, { files: { [defaultFile]: text } });
    expect(changed(commented)).toEqual([]);
    expect(changed(`${code.replace("+", "-")}\n`)).toHaveLength(1);
  });

  test("a test reads back as it was shown", () => {
    let claim: object = { call: "add(1, 2)", expected: "3" };
    if (commands) claim = { call: "add 1 2", prints: "3" };
    if (tables)
      claim = { call: "-- the rows", setup: "INSERT INTO pairs VALUES (1, 2);", expected: "(3)" };
    const shown = showTest({ form: "call", call: "", ...claim }, language);
    expect(readAssertions(language, shown)).toMatchObject([claim]);
  });

  test("code that is cut anywhere is outlined within its lines", () => {
    for (let end = 0; end < code.length; end++) {
      const part = code.slice(0, end);
      for (const { startLine, endLine } of syntax.outline(part)) {
        expect([1, startLine, endLine, part.split("\n").length].toSorted((a, b) => a - b)).toEqual([
          1,
          startLine,
          endLine,
          part.split("\n").length,
        ]);
      }
    }
  });

  test("its grammar for the page exists", () => {
    const file = `syntax/grammars/${syntax.grammar?.(code, "")}.ts`;
    expect(readdirSync(FOLDER).some((name) => existsSync(new URL(`${name}/${file}`, FOLDER)))).toBe(
      true,
    );
  });
});
