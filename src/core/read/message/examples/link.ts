import { matchAt } from "../../../source/match-at.ts";
import { skip } from "./tokens.ts";

/** The words between a call and its value, by what they do. Any other word ends the link. */
const VOCABULARY = {
  wants:
    "should must shall ought expect expected expecting expects want wanted supposed need needs",
  sees: "currently got get getting actual actually wrongly incorrectly gave returned printed received",
  hedges: "might may could can about approximately approx roughly around like something ≈ ~",
  returns:
    "return returns returning give gives giving is be equal equals yield yields produce produces " +
    "evaluate evaluates resolve resolves output outputs become becomes result results answer gets was",
  prints: "print prints printing printed log logs",
  raises: "raise raises raising raised throw throws throwing threw reject rejects",
  fails: "crash crashes crashed fails failed dies hangs freezes",
  contrasts: "but instead however yet though whereas",
  shares: "both all each",
  fills:
    "it the a an to me us i we then also still just always back with of in out value that which " +
    "will would has have exactly function now when correctly keeps am string list array number",
};
type Role = keyof typeof VOCABULARY | "points" | "comments";
const ROLES = Object.entries(VOCABULARY).map(([role, words]) => ({
  role: role as Role,
  words: new Set(words.split(" ")),
}));

const GAP = /(?:[^\S\n]|[`*,;\u200b]){0,80}(?:\n(?:[^\S\n]|[`*]){0,80})?/y;
const ARROW = /={1,3}>|-{1,2}>|[→⇒➞⟶➔↦]|={1,3}|:/y;
const COMMENT = /[#|]|\/\/|\/\*/y;
const WORD = /[\p{L}_][\p{L}\p{N}_]*(?!['’"(.]\S)(?![\p{L}\p{N}_])|[≈~]/uy;
const NEVER = / never (?:returns|ends|finishes|terminates)| loops forever/y;

/** The words and arrows that join a call to what is said of it. */
export interface Link {
  roles: Set<Role>;
  end: number;
}

export function readLink(text: string, at: number): Link {
  if (matchAt(NEVER, text, at)) return { roles: new Set(["fails"]), end: skip(NEVER, text, at) };
  const roles = new Set<Role>();
  let end = skip(GAP, text, at);
  const isNextLine = text.slice(at, end).includes("\n");
  for (let count = 0; count < 12; count++) {
    const word = matchAt(WORD, text, end)?.[0].toLowerCase() ?? "";
    const known = ROLES.filter(({ words }) => words.has(word));
    const arrow = matchAt(ARROW, text, end)?.[0];
    const mark = arrow ?? matchAt(COMMENT, text, end)?.[0];
    if (known.length === 0 && mark === undefined) break;
    for (const { role } of known) roles.add(role);
    if (mark !== undefined) roles.add(arrow === undefined || arrow === ":" ? "comments" : "points");
    end = skip(GAP, text, end + (mark ?? word).length);
  }
  // On a new line, "Returns 0" is likely to start a new thought.
  const continues = ["points", "comments", "wants", "sees"] as const;
  if (isNextLine && !continues.some((role) => roles.has(role))) roles.clear();
  return { roles, end };
}

/** Whether the link says that there is a result, as a bare comment does not. */
export function states({ roles }: Link): boolean {
  const verbs = ["returns", "prints", "raises", "points", "wants"] as const;
  return verbs.some((role) => roles.has(role));
}
