import { readDiff } from "../../src/core/patch/read-diff.ts";
import { readIntake } from "../../src/core/read/message/read-intake.ts";
import { splitFences } from "../../src/core/read/replies/fences.ts";
import { readProposal } from "../../src/core/read/replies/proposal.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { Catalogue } from "../../src/core/secrets/catalogue.ts";

type Shape = (characters: number) => string;

/** Numbered copies of a piece, up to so many characters. */
function repeated(piece: (number: number) => string): Shape {
  return (characters) => {
    let text = "";
    for (let number = 0; text.length < characters; number++) text += piece(number);
    return text;
  };
}

const numbers = repeated((number) => `${number}, `);
const letters = repeated(() => "ab");
const functions = repeated((number) => `def f${number}(x):\n    return x + ${number}\n\n`);
const scriptFunctions = repeated(
  (number) => `function f${number}(x) {\n  return x + ${number};\n}\n`,
);
const ASK = "Write total(xs) in Python.";

const SHAPES: Record<string, Shape> = {
  "a long list": (size) => `${ASK} total([${numbers(size)}1]) gives 3`,
  "a long list in JavaScript": (size) =>
    `Write total(xs) in JavaScript. total([${numbers(size)}1]) gives 3`,
  "a long list in Go": (size) => `Write Total(xs) in Go. Total([${numbers(size)}1]) gives 3`,
  "a long result": (size) => `${ASK} total(3) gives [${numbers(size)}1]`,
  "a long string": (size) => `${ASK} total("${letters(size)}") gives 3`,
  "a long sentence in a string": (size) =>
    `${ASK} total("${repeated(() => "it is so. ")(size)}") gives 3`,
  "a long mapping": (size) =>
    `${ASK} total({${repeated((n) => `"k${n}": (${n}, [2]), `)(size)}}) -> 3`,
  "a list with no call": (size) => `${ASK} For [${numbers(size)}1] it should return 3.`,
  "input and output": (size) => `${ASK}\nInput: xs = [${numbers(size)}1]\nOutput: 3`,
  "a long assertion": (size) =>
    `${ASK}\n\`\`\`python\nassert total([${numbers(size)}1]) == 3\n\`\`\``,
  "a long doctest": (size) => `${ASK}\n>>> total([${numbers(size)}1])\n3`,
  "many examples": (size) => `${ASK}\n${repeated((n) => `total([${n}]) gives ${n}\n`)(size)}`,
  "many examples on a line": (size) =>
    `${ASK} ${repeated((n) => `total([${n}]) gives ${n}, `)(size)}`,
  "many assertions": (size) => `${ASK}\n${repeated((n) => `assert total([${n}]) == ${n}\n`)(size)}`,
  "many doctests": (size) => `${ASK}\n${repeated((n) => `>>> total([${n}])\n${n}\n`)(size)}`,
  "a table": (size) =>
    `${ASK}\n| input | output |\n|---|---|\n${repeated((n) => `| [${n}] | ${n} |\n`)(size)}`,
  "a program's input": (size) =>
    `Write a Python program.\nInput:\n${repeated((n) => `${n} 2\n`)(size)}\nOutput:\n3`,
  prose: (size) =>
    `${ASK} ${repeated(() => "It should be quick, and it isn't (so far) at all. ")(size)}`,
  "many paragraphs": (size) => `${ASK}\n\n${repeated(() => "It should be quick.\n\n")(size)}`,
  "fenced code": (size) => `Fix f1.\n\`\`\`python\n${functions(size)}\`\`\`\nf1(1) should be 3`,
  "fenced JavaScript": (size) =>
    `Fix f1.\n\`\`\`js\n${scriptFunctions(size)}\`\`\`\nf1(1) should be 3`,
  "unfenced code": (size) => `Fix f1.\n${functions(size)}f1(1) should be 3`,
  "many fences": repeated((n) => `And this:\n\`\`\`python\ndef f${n}(x):\n    return x\n\`\`\`\n`),
  "a traceback": (size) =>
    `Fix it.\n\`\`\`python\ndef f(x):\n    return f(x)\n\`\`\`\nTraceback (most recent call last):\n${repeated((n) => `  File "a.py", line ${n}, in f\n    return f(x)\n`)(size)}RecursionError: deep`,
  "a log": (size) =>
    `Why?\n${repeated((n) => `2027-01-01 10:00:00 ERROR job=${n} failed (code: ${n})\n`)(size)}`,
  "a diff": (size) =>
    `Review this.\n--- a/a.py\n+++ b/a.py\n${repeated((n) => `@@ -${n * 3 + 1},2 +${n * 3 + 1},2 @@\n x${n} = 0\n-y = 1\n+y = 2\n`)(size)}`,
  "one word": (size) => `${ASK} ${letters(size)}`,
  digits: (size) => `${ASK} total(${"7".repeat(size)}) gives 3`,
  spaces: (size) => `${ASK}${" ".repeat(size)}total(1) gives 3`,
  "blank lines": (size) => `${ASK}${"\n".repeat(size)}total(1) gives 3`,
  "open brackets": (size) => `${ASK} ${repeated(() => "total([")(size)}`,
  "nested brackets": (size) =>
    `${ASK} total(${"[".repeat(size / 2)}${"]".repeat(size / 2)}) gives 3`,
  "open quotes": (size) => `${ASK} ${repeated(() => "'a `b \"c ")(size)}`,
  "dotted names": (size) => `${ASK} ${repeated(() => "a.b/")(size)}`,
};

const TARGET = readIntake({ task: ASK });

const READERS: Record<string, (text: string) => unknown> = {
  message: (task) => readIntake({ task }),
  file: (text) => readIntake({ task: "Fix it.", kind: "fix", files: { "a.py": text } }),
  test: (text) => readIntake({ task: ASK, tests: [text] }),
  reply: (text) => readProposal({ text, cut: false }, TARGET),
  fences: splitFences,
  diff: readDiff,
  secrets: (text) => new Catalogue([]).read(text),
};

function unlessRefused(read: () => unknown): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** Each reader on each shape, by both their names. */
export const READINGS = Object.fromEntries(
  Object.entries(READERS).flatMap(([reader, read]) =>
    Object.entries(SHAPES).map(([name, shape]) => [
      `${reader}, ${name}`,
      (characters: number) => unlessRefused(() => read(shape(characters))),
    ]),
  ),
);
