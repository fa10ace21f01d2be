import { outline, parses } from "../../source/definitions.ts";
import { dedent } from "../../source/lines.ts";
import { syntaxOf } from "../../../languages/syntaxes.ts";
import { isDefinition } from "../../source/statement.ts";
import { blocksOf, inLanguage } from "./blocks.ts";
import { withoutStatements } from "./demos.ts";
import { splitFences } from "./fences.ts";
import { splitReasoning } from "./reasoning.ts";
import type { Target } from "./target.ts";

/** The stand-ins in a tester's reply. They run before the user's code, so they may not define or call it. */
export function readHarness(
  reply: { text: string; cut: boolean },
  { language, files, mainFile }: Target,
): { source: string } | { unreadable: string } {
  const { text } = splitReasoning(reply.text.replaceAll("\r\n", "\n"));
  const [block] = inLanguage(blocksOf(splitFences(text)), language);
  if (!block) return { unreadable: "The reply holds no fenced code." };

  const code = dedent(block.code);
  const { tables } = syntaxOf(language);
  if (tables) return tables.readHarness(code);
  const own = outline(language, files[mainFile] ?? "")
    .filter(isDefinition)
    .flatMap(({ names }) => names);
  const statements = outline(language, code);
  const dropped = statements.filter((statement) => {
    const { kind, names, uses } = statement;
    if (kind === "guard" || kind === "export") return true;
    const touched = isDefinition(statement) ? names : [...names, ...uses];
    return touched.some((name) => own.includes(name));
  });
  const isCut = reply.cut && !block.closed;
  if (isCut) dropped.push(...statements.slice(-1));
  const source = withoutStatements(code.split("\n"), dropped, statements).trim();
  if (source === "" || !parses(language, source) || (isCut && statements.length === 0)) {
    return { unreadable: "The reply has no stub that can be run." };
  }
  return { source: `${source}\n` };
}
