import type { AnyNode } from "acorn";
import { type Replacement, replaceRanges } from "../../../core/source/lines.ts";
import { stagingOf } from "../../../core/source/staging.ts";
import { stemOf } from "../../../core/source/test-paths.ts";
import { TEST_BLOCK } from "../../../core/source/test-step.ts";
import type { Tests } from "../../analysis.ts";
import { callIn } from "./claims.ts";
import { nodeTestFile } from "./node-test-file.ts";
import { parseWithoutBrokenLines, scriptSteps } from "./test-steps.ts";
import { codeOf, isFunction, nodesIn, parseScript } from "./tree.ts";

const TEST_CALLEE = /^(?:it|test)(?:\.only|\.each\([^]*\))?$/;

export function testsOf(language: string): Tests {
  return {
    steps: (source) => scriptSteps(language, source),
    withoutBrokenLines: (source) => parseWithoutBrokenLines(language, source)?.code ?? "",
    withOwnAssertions: (source) =>
      parseScript(language, source)
        ? source
        : source.replace(/^([ \t]*)assert ([^(\s].*?);?[ \t]*(?:\/\/.*)?$/gm, "$1assert($2);"),
    definesTests: (source) => TEST_BLOCK.test(source),
    splitBlock: (source) => splitBlock(language, source),
    ignoringError: (expression) => `try { ${expression}; } catch {}`,
    handlingOf: ({ code, words }) => ({
      awaits: /\basync|\bawait|promise|\bresolve|\breject|\bfetch|\.then\(/i.test(
        [words, ...code].join("\n"),
      ),
    }),
    filePath(mainFile) {
      const usual = language === "typescript" ? ".mts" : ".mjs";
      return `${stemOf(mainFile)}.test${/\.[jt]sx$/.exec(mainFile)?.[0] ?? usual}`;
    },
    file(bodies, options, text) {
      const usesLocale = /toLocale|localeCompare|Intl\./.test(options.source ?? "");
      return nodeTestFile(bodies, options, stagingOf(text, options, usesLocale));
    },
  };
}

function splitBlock(language: string, source: string): string[] {
  const tree = parseScript(language, source);
  if (!tree) return [];
  const { program, code } = tree;
  const isTest = (node: AnyNode): boolean => {
    const call = node.type === "ExpressionStatement" ? callIn(node) : null;
    return (
      call !== null &&
      TEST_CALLEE.test(codeOf(call.callee, code)) &&
      call.arguments.some(isFunction)
    );
  };
  const all = nodesIn(program).filter(isTest);
  const tests = all.filter(
    (node) => !all.some((outer) => outer.start < node.start && node.end < outer.end),
  );
  const removal = ({ start, end }: AnyNode): Replacement => ({ from: start, to: end, text: "" });
  return tests.map((test) =>
    replaceRanges(code, tests.filter((other) => other !== test).map(removal)).replace(
      /\n\s*\n/g,
      (gap) => (code.includes("`") ? gap : "\n"),
    ),
  );
}
