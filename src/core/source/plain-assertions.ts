import type { Notation } from "../../languages/syntax.ts";
import { syntaxOf } from "../../languages/syntaxes.ts";
import type { TestBody } from "../record/test.ts";
import { bodyOf, masked, type Piece, splitAt } from "./lexing.ts";
import { dedent, trimLines } from "./lines.ts";

type Claim = Pick<Extract<TestBody, { form: "call" }>, "call" | "expected" | "raises" | "prints">;

const ASSERTION = /^(?:\w+\.)?(assert\w*|(?:Equal|True|False)(?=\(t,))!?\s*\(([^]*)\);?$/;
export const HOLDS_TESTS = /^(?:test|Test|main$)|Tests?$/;
const DECLARED = /\b(\w+)(?=(?:, \w+){0,8} ?(?::=|(?:: [^=]{1,80})?=(?!=)))|^var (\w+)/g;

/** Splits tests in the jury's notation. `subjects` are the names that a proposal defines. */
export function readPlainAssertions(
  language: string,
  { headerOf, preamble }: Notation,
  source: string,
  subjects: string[],
): TestBody[] {
  const { commands, testFunction } = syntaxOf(language);
  const read = (text: string, inherited: string[], depth: number): TestBody[] => {
    const earlier = [...inherited];
    const variables = new Set<string>();
    const pieces = syntaxOf(language).pieces(text);
    const helpers = pieces
      .filter(
        (piece) =>
          !testFunction?.test(piece.code) &&
          !ASSERTION.test(piece.text) &&
          !preamble.test(piece.code),
      )
      .filter(
        (piece) =>
          !headerOf(piece)?.names.some((name) => name === "main" || subjects.includes(name)),
      )
      .map((piece) => piece.text);
    return pieces.flatMap((piece): TestBody[] => {
      const [name] = headerOf(piece)?.names ?? [];
      if (preamble.test(piece.code) || subjects.includes(name ?? "")) return [];
      if (testFunction?.test(piece.code)) return [scriptOf([...helpers, piece.text])];
      if (HOLDS_TESTS.test(name ?? "") && depth < 3) {
        const body = trimLines(dedent(bodyOf(piece).text));
        const isWhole = headerOf(piece)?.kind === "function" && /\bassert/.test(body);
        return isWhole ? [scriptOf([...earlier, body])] : read(body, earlier, depth + 1);
      }
      if (name !== undefined && (!commands || name.startsWith("assert"))) return [];

      const words = piece.code.match(/\w+/g) ?? [];
      const isStateful = commands !== undefined || words.some((word) => variables.has(word));
      // A statement that declares nothing is there for its effect, which no variable may show.
      const hasEffects = earlier.some(
        (each) => !each.startsWith("use ") && each.search(DECLARED) < 0,
      );
      const setup =
        isStateful || hasEffects ? earlier : earlier.filter((each) => each.startsWith("use "));
      const claim: Claim | null = commands
        ? commands.claimIn(piece)
        : claimIn(language, piece, isStateful);
      if (claim) {
        const test = {
          form: "call" as const,
          ...(setup.length > 0 && { setup: setup.join("\n") }),
          ...claim,
        };
        // An assertion on `stack.pop()` must run again before the ones that follow it.
        const receiver = /^(\w+)\.\w+\([^()]*\)$/.exec(claim.call)?.[1] ?? "";
        const next = pieces[pieces.indexOf(piece) + 1]?.code ?? "";
        const prepares =
          piece.text.startsWith(claim.call) &&
          ASSERTION.test(next) &&
          !next.includes(claim.call.split("(")[0] ?? "");
        if (prepares || (variables.has(receiver) && !claim.raises)) earlier.push(`${claim.call};`);
        return [test];
      }
      if (/\bassert|\bpanic\b|\bthrow\b|^\[\[? |^test /.test(piece.code))
        return [scriptOf([...setup, piece.text])];
      for (const [, first, second] of piece.code.matchAll(DECLARED))
        variables.add(first ?? second ?? "");
      earlier.push(piece.text);
      return [];
    });
  };
  return read(source, [], 0);
}

function scriptOf(statements: string[]): TestBody {
  return { form: "script", source: statements.join("\n") };
}

function claimIn(language: string, { text, code }: Piece, isStateful: boolean): Claim | null {
  const [, kind, list = ""] =
    ASSERTION.exec(text) ?? /^(assert) ([^]*?)(?: : ".*")?;?$/.exec(text) ?? [];
  if (kind === undefined) {
    const printed = syntaxOf(language).notation?.printing?.exec(text)?.[1];
    const isBare = !isStateful && /^\w+\([^]*\);?$/.test(code);
    const call = printed ?? (isBare ? text.replace(/;$/, "") : "");
    return /^[\w.:]+\(/.test(call) ? { call } : null;
  }
  const [first = "", second = ""] = splitAt(language, list, ",").filter((part) => part !== "t");
  if (/fails|panics/i.test(kind)) return { call: first, raises: "Error" };
  if (/throws/i.test(kind))
    return { call: second.replace(/^\(\) ?-> ?/, ""), raises: first.replace(".class", "") };
  if (/^(?:assert_?)?(?:array)?eq/i.test(kind) && second !== "")
    return equality(first, second, kind);
  if (!/^(?:assert_?)?(?:true|false)?$/i.test(kind)) return null;
  if (/false/i.test(kind)) return { call: first, expected: "false" };
  const visible = masked(language, first);
  const at = visible.indexOf(" == ");
  const isSimple =
    at > 0 &&
    !/&&|\|/.test(visible) &&
    splitAt(language, `${first.slice(0, at)},x`, ",").length === 2;
  return isSimple
    ? equality(first.slice(0, at), first.slice(at + 4), kind)
    : { call: first, expected: "true" };
}

/** JUnit and testify put the expected value first, and not everyone who uses them does. */
function equality(first: string, second: string, kind: string): Claim {
  const calls = (side: string): boolean =>
    /^(?:[a-zA-Z]\w*|new \w+\(\)\.\w+|(?!List|Arrays|Set|Map|String|Optional|errors|fmt)\w+(?:\.|::)\w+)\(/.test(
      side,
    ) && !/^(?:Some|Ok|Err)\(/.test(side);
  const isReversed = calls(first) === calls(second) ? /Equals$|^Equal/.test(kind) : calls(second);
  const [call, expected] = isReversed ? [second, first] : [first, second];
  return /^(?:errors\.New|fmt\.Errorf)\(/.test(expected)
    ? { call, raises: "Error" }
    : { call, expected };
}
