import { outlineScript } from "../../javascript/syntax/outline.ts";
import { scriptSyntax } from "../../javascript/syntax/script-syntax.ts";
import { testsOf } from "../../javascript/syntax/tests.ts";
import type { Syntax } from "../../syntax.ts";
import { typescript } from "./profile.ts";

export const EXPECTS_ERROR = /^\s*\/\/ ?@ts-expect-error/m;

/** Each statement under `@ts-expect-error` is a test of its own, after the declarations above it. */
function splitTypeTests(code: string): { whole: string[]; rest: string } {
  if (!EXPECTS_ERROR.test(code)) return { whole: [], rest: code };
  const lines = code.split("\n");
  const declarations: string[] = [];
  const whole = outlineScript(typescript.name, code).flatMap(({ kind, startLine, endLine }) => {
    const start = startLine - (EXPECTS_ERROR.test(lines[startLine - 2] ?? "") ? 2 : 1);
    const text = lines.slice(start, endLine).join("\n");
    if (!EXPECTS_ERROR.test(text)) {
      if (kind !== "other") declarations.push(text);
      return [];
    }
    lines.fill("", start, endLine);
    return [...declarations, text].join("\n");
  });
  return { whole, rest: lines.join("\n") };
}

const script = scriptSyntax(typescript, { ...testsOf(typescript.name), splitTypeTests });

export default {
  ...script,
  compiler: { complaint: /\btsc\b|\bTS\d{4}\b/i, isAdvisory: true },
  failures: { diagnostic: /^\S+ (?:- )?error TS\d/ },
  phrases: { ...script.phrases, file: "It must pass a strict type check." },
} satisfies Syntax;
