// The API reference says of each field what the comment above its schema says.
import MagicString from "magic-string";
import { type ESTree, parseSync, type Plugin, Visitor } from "vite";

const SCHEMAS = /\/src\/(?:core\/(?:api|record)|server\/api)\/[\w-]+\.ts$/;
const TAKES_A_SHAPE = /\.(?:object|strictObject|looseObject|extend)$/;

function wordsOf(comment: string): string {
  return comment
    .replaceAll(/^\s*\*/gm, "")
    .replaceAll(/\s+/g, " ")
    .trim();
}

function described(code: string, path: string): MagicString {
  const { program, comments } = parseSync(path, code);
  const edited = new MagicString(code);
  const startsAfter = (end: number): number => end + code.slice(end).search(/\S/);
  const byStart = new Map(
    comments
      .filter(({ value }) => value.startsWith("*"))
      .map(({ end, value }) => [startsAfter(end), value]),
  );

  function describe(property: ESTree.ObjectPropertyKind): void {
    const comment = byStart.get(property.start);
    if (comment === undefined || property.type !== "Property") return;
    const name = property.shorthand ? `: ${code.slice(property.start, property.end)}` : "";
    edited.appendLeft(property.end, `${name}.describe(${JSON.stringify(wordsOf(comment))})`);
  }

  new Visitor({
    CallExpression({ callee, arguments: [shape] }) {
      const isSchema = TAKES_A_SHAPE.test(code.slice(callee.start, callee.end));
      if (isSchema && shape?.type === "ObjectExpression") shape.properties.forEach(describe);
    },
  }).visit(program);
  return edited;
}

export function describeSchemas(): Plugin {
  return {
    name: "code-jury:describe-schemas",
    enforce: "pre",
    applyToEnvironment: ({ name }) => name !== "client",
    transform(code, path) {
      if (!SCHEMAS.test(path)) return undefined;
      const edited = described(code, path);
      return { code: edited.toString(), map: edited.generateMap({ hires: "boundary" }) };
    },
  };
}
