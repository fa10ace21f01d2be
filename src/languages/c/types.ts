import type { SyntaxNode } from "@lezer/common";
import { childrenOf, sourceOf } from "../../core/source/syntax-tree.ts";
import type { Definition } from "../compiled/definition.ts";
import type { Parameter, Signature } from "../language.ts";
import { declared } from "./syntax/definitions.ts";

const NUMBER = String.raw`(?:(?:unsigned|signed|short|long|int|float|double) ?)+|size_t|u?int\d+_t`;
const SCALAR = `(?:${NUMBER}|bool|_Bool|char|unsigned char)`;
const LENGTH_NAME = /^(?:[nm]\d?|n_?\w+s|num\w*|sz|cnt|\w*(?:len|length|size|count)_?[\da-z]?)$/i;

/** A type is kept without `const` and `std::`, and an array's as a pointer's: `char*`, `vector<int>&`. */
function parameterAt(node: SyntaxNode, source: string): Parameter {
  const { name } = declared(node);
  const [before, after] = name
    ? [source.slice(node.from, name.from), source.slice(name.to, node.to).split("=")[0]]
    : [sourceOf(node, source), ""];
  const type = `${before}${after?.replace(/^\s*\[[^\]]*\]\s*$/, "*")}`
    .replace(/\b(?:const|restrict|register)\b|\bstd::/g, "")
    .replace(/\s*([^\w\s])\s*/g, "$1");
  return { name: sourceOf(name, source), type: type.trim() };
}

function signatureAt(node: SyntaxNode, source: string): Signature | null {
  if (node.name !== "FunctionDefinition") return null;
  const { name, declarators } = declared(node);
  const list = declarators
    .findLast((each) => each.name === "FunctionDeclarator")
    ?.getChild("ParameterList");
  const parameters = childrenOf(list)
    .filter((each) => each.name.endsWith("ParameterDeclaration"))
    .map((each) => parameterAt(each, source))
    .filter(({ type }) => type !== "void");
  const result = sourceOf(node.getChild("PrimitiveType"), source);
  return {
    name: sourceOf(name, source).replace(/.*::/, ""),
    returnsValue: result !== "void" || declarators.length > 1,
    parameters,
  };
}

function isArray({ type = "" }: Parameter): boolean {
  return type.endsWith("*");
}

/** Whether the parameter at this place holds the length of the array before it. */
export function isLength(parameters: Parameter[], place: number): boolean {
  const [array, { name = "", type = "" } = {}] = [parameters[place - 1], parameters[place]];
  const isWhole = /^(?:[a-z ]*(?:int|long|unsigned)|size_t|u?int\d+_t)$/.test(type);
  return array !== undefined && isArray(array) && isWhole && LENGTH_NAME.test(name);
}

/** A function that returns an array gives its length through its last parameter. */
export function isResultLength(parameters: Parameter[], place: number): boolean {
  const { name = "", type } = parameters[place] ?? {};
  return place === parameters.length - 1 && type === "int*" && /size|len|count/i.test(name);
}

/** A function as the search calls it: without lengths, and in the types that it has examples of. */
export function forSearch({ parameters, ...signature }: Signature): Signature {
  const all = parameters ?? [];
  const generic = (type: string): string => {
    if (/^(?:char\*|string)$/.test(type)) return "str";
    if (/\*$|^vector</.test(type)) return `list[${generic(inner(type))}]`;
    if (/float|double/.test(type)) return "float";
    // The search would try negative numbers, which an unsigned type turns into huge ones.
    return /^(?:(?:long|int|short) ?)+$|^int\d+_t$/.test(type) ? "int" : type;
  };
  const given = all.filter((_, place) => !isLength(all, place) && !isResultLength(all, place));
  const typed = given.map(({ name, type = "" }) => ({
    name,
    type: generic(type.replace("&", "")),
  }));
  return { ...signature, parameters: typed };
}

function inner(type: string): string {
  return /^vector<(.*)>&?$|^(.*)\*$/.exec(type)?.slice(1).join("") ?? "";
}

/** How the literals of both languages are read, and respelled to suit a parameter. */
export const types = {
  signatureAt,
  plainType: new RegExp(`^(?:(?:vector<)*(?:${SCALAR}|string)>*&?|${SCALAR}\\*|char\\*\\*)$`),
  sharedType: /[*&]$/,
  undress: (literal) =>
    literal
      .replace(/^\([\w *]+\[\d*\]\)\s*(?=\{)|^(?:std::)?vector<[\w:<> ]+>\s*(?=\{)/, "")
      .replace(/^(?:std::)?string\((".*")\)$/, "$1")
      .replace(/^(?:nullptr|(?:std::)?nullopt)$/, "NULL")
      .replace(/^(-?\d+)u?l{0,2}$/i, "$1")
      // A leading zero makes a number octal, which is left to the compiler.
      .replace(/^-?0\d+$/, "+($&)")
      .replace(/^\{\s*\}$/, "[]"),
  spelling: {
    nothing: "NULL",
    inner,
    entry: (key, item) => `{${key}, ${item}}`,
    dress(value, text, type) {
      const full = type.replace("&", "").replace(/\b(?:vector|string)\b/g, "std::$&");
      if (!("type" in value)) {
        if (type.endsWith("*"))
          return value.kind === "string" ? text : `(${inner(type)}[]){${text}}`;
        return type.endsWith("&") ? `(${full})(${text})` : text;
      }
      return type.endsWith("*") ? `(${inner(type)}[]){${text}}` : `${full}{${text}}`;
    },
  },
} satisfies Partial<Definition>;
