import { masked, splitAt } from "../../core/source/lexing.ts";
import type { Value } from "../value.ts";
import type { CallSite, Reader, RunnableBody, Signature } from "../language.ts";
import type { Definition, Steps } from "./definition.ts";
import { readLiteral, writeLiteral } from "./literals.ts";
import { descendants, hasError } from "../../core/source/syntax-tree.ts";
import { syntaxOf } from "../syntaxes.ts";

/** A test's steps, and what is known of it without running it. */
export interface Plan {
  steps: Steps;
  /** The arguments of a call with a watched one. */
  before?: Value[];
  expected?: Value;
}

function signaturesIn(definition: Definition, source: string): Signature[] {
  const syntax = syntaxOf(definition.name);
  const read = (text: string, tree = syntax.tree?.(text)): Signature[] =>
    tree ? descendants(tree).flatMap((node) => definition.signatureAt?.(node, text) ?? []) : [];
  const whole = syntax.tree?.(source);
  // Recovery from an error may swallow the definitions after it, so each is parsed by itself.
  return whole && hasError(whole)
    ? syntax.pieces(source).flatMap(({ text }) => read(text))
    : read(source, whole);
}

/** By brackets alone, since an example may hold literals, such as `[1, 2]`, that do not parse. */
export function callsIn(
  language: string,
  source: string,
): { callee: string; text: string; given: string[] }[] {
  const code = masked(language, source);
  return Array.from(code.matchAll(/\b[\w.]+(?=\()/g), ({ 0: callee, index }) => {
    const start = index + callee.length + 1;
    let end = start;
    for (let depth = 1; depth > 0 && end < code.length; end++)
      depth += Number(code[end] === "(") - Number(code[end] === ")");
    return {
      callee,
      text: source.slice(index, end),
      given: splitAt(language, source.slice(start, end - 1), ","),
    };
  });
}

export function readerOf(definition: Definition): Reader {
  const { name } = definition;
  return {
    signatures: (source) => signaturesIn(definition, source),
    calls: (source) =>
      callsIn(name, source).flatMap(({ callee, text, given }): CallSite[] => {
        const values = given.map((each) => readLiteral(definition, each));
        const isPlain = values.every((value) => value !== null) && !readLiteral(definition, text);
        return isPlain ? [{ source: text, callee, values, keywords: [] }] : [];
      }),
    constants: (source) =>
      (source.match(/"[^"\\\n]*"|'[^'\\\n]'|\b\d+\b/g) ?? []).flatMap(
        (text) => readLiteral(definition, text) ?? [],
      ),
  };
}

/** Proposals may declare different types for one parameter, so literals are respelled for each. */
export function planOf(
  definition: Definition,
  signatures: Signature[],
  body: RunnableBody,
  index: number,
): Plan {
  const steps: Steps = {
    index,
    setup: body.form === "script" ? body.source : "",
    watched: [],
    isVoid: false,
  };
  if (body.form !== "call") return { steps };
  const { name: language, spelling, plainType, sharedType } = definition;
  const site = callsIn(language, body.call).find(({ text }) => body.call.endsWith(text));
  const signature = signatures.find(({ name }) => name === site?.callee.split(".").at(-1));
  const values = site?.given.map((source) => readLiteral(definition, source)) ?? [];
  const isPlain = values.every((value) => value !== null);
  const given = site?.given.map((written, place) => {
    const [value, type = ""] = [values[place], signature?.parameters?.[place]?.type];
    const source = value && plainType?.test(type) ? writeLiteral(spelling, value, type) : written;
    if (!isPlain || !sharedType?.test(type) || value?.kind === "nothing") return source;
    steps.watched.push({ name: `argument${place}`, source });
    return `argument${place}`;
  });
  const expected = readLiteral(definition, body.expected ?? "") ?? undefined;
  const call =
    site &&
    signature &&
    `${body.call.slice(0, -site.text.length)}${site.callee}(${given?.join(", ")})`;
  return {
    steps: {
      ...steps,
      setup: body.setup ?? "",
      call: call ?? body.call,
      isVoid: signature ? !signature.returnsValue : body.prints !== undefined,
      expected: expected ? undefined : body.expected,
    },
    before: isPlain && steps.watched.length > 0 ? values : undefined,
    expected,
  };
}
