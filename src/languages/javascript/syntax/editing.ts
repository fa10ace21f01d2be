import { dedent, indent, indentOf, linesWithin } from "../../../core/source/lines.ts";
import { UNWRITTEN_BODY } from "../../../core/source/statement.ts";
import type { Editing } from "../../analysis.ts";
import { asFunctions, methodsIn } from "./loose-methods.ts";
import { nodesIn, parseScript } from "./tree.ts";

const CODE_START =
  /^(?:(?:export (?:default )?)?(?:async )?(?:function\b[ *\w$]*[(<]|class \w+.*\{|(?:const|let|var|type) [\w${[].*=|interface \w+.*\{)|import .*["']|(?:assert|console|expect|test|it|describe)[.(])/;

export function editingOf(language: string): Editing {
  return {
    isIndented: false,
    codeStart: CODE_START,
    blankLines: 1,
    linesInStrings(source) {
      const tree = parseScript(language, source);
      if (!tree) return new Set();
      const templates = nodesIn(tree.program).filter(({ type }) => type === "TemplateLiteral");
      return linesWithin(
        tree.code,
        templates.map(({ start, end }) => ({ from: start, to: end })),
      );
    },
    asClass: (name, base, body) => `class ${name} extends ${base} {\n${body}\n}`,
    looseMethods: { asFunctions, namesIn: methodsIn },
    alias: (name, target, owner) =>
      owner
        ? `const ${name} = (...values) => (${owner}.${target} ? ${owner} : new ${owner}()).${target}(...values);`
        : `const ${name} = ${target};`,
    underStub: (stub, piece) => underStub(language, stub, piece),
    importWithout,
  };
}

function underStub(language: string, given: string, piece: string): string | null {
  if (parseScript(language, dedent(piece))) return null;
  const stub = given
    .trimEnd()
    .replace(/\s*\};?$/, "")
    .replace(UNWRITTEN_BODY, "");
  const opened = `${stub.endsWith("{") ? stub : `${stub} {`}\n${indentOf(piece) ? piece : indent(piece, "  ")}`;
  return [opened, `${opened}\n}`].find((code) => parseScript(language, code)) ?? null;
}

function importWithout(statement: string, names: string[]): string {
  return statement.replace(/\{([^}]*)\}/, (_, list: string) => {
    const fresh = list
      .split(",")
      .map((item) => item.trim())
      .filter((item) => item !== "" && !names.includes(item.split(/\s/).at(-1) ?? ""));
    return `{ ${fresh.join(", ")} }`;
  });
}
