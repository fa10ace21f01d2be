import { type Documentation, withExamplesOf } from "../../../core/source/documented-examples.ts";
import { bracedStatements } from "../../../core/source/lexing.ts";

const DOC_EXAMPLE = /```[^]*?```/g;
const TEST_ITEM =
  /^(?:#\[[^\n]*\]\s*)*?#\[(?:cfg\((?:test|all\((?:[^\n]*, *)?test\b[^\n]*\))\)|test)\]/;
const CRATE_DOC = /(?:^\/\/!.*\n)+/m;
const ITEM =
  /^((?:[ \t]*\/\/\/.*\n)*)(?:[ \t]*#\[.*\n)*[ \t]*(?:(?:pub(?:\(\w+\))?|const|async|unsafe) )*((?:fn|struct|enum|trait|type|const|static|mod|macro_rules!) \w+)/gm;

export function withTestsOf(source: string, other: string): string {
  const examplesIn = (text: string): string => text.match(DOC_EXAMPLE)?.join() ?? "";
  return withTestItemsOf(withExamplesOf(source, other, docsIn, examplesIn), other);
}

function docsIn(source: string): Documentation[] {
  const holding = (text: string): string => text;
  const crate = CRATE_DOC.exec(source);
  const items = [...source.matchAll(ITEM)].map(({ 1: text = "", 2: owner = "", index }) => ({
    owner,
    from: index,
    text,
    holding,
  }));
  const whole = { owner: "", from: crate?.index ?? 0, text: crate?.[0] ?? "", holding };
  return [whole, ...items].toSorted((one, other) => one.from - other.from);
}

function withTestItemsOf(source: string, other: string): string {
  const testsIn = (text: string): string[] =>
    bracedStatements("rust", text).flatMap((piece) =>
      TEST_ITEM.test(piece.code) ? piece.text : [],
    );
  const [own, theirs] = [testsIn(source), testsIn(other)];
  if (own.join() === theirs.join()) return source;
  const code = own.reduce((rest, test) => rest.replace(test, ""), source);
  return [code, ...theirs, ""].join("\n");
}
