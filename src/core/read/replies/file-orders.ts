import { quotePath, tidyPath } from "../../patch/paths.ts";

const PATH = "[`*]*([^\\s`*][^`*]*?)[`*]*";
const ORDER = new RegExp(
  `^[-*\\s\`]*(DELETE|RENAME|EXECUTABLE):\\**[ \\t]+${PATH}(?: (?:->|→) ${PATH})?[ \\t]*$`,
);

/** What a reply does to whole files, in git's own form. */
export interface FileOrders {
  /** Deletions and renames, which come before the reply's edits. */
  moves: string;
  /** Modes, which come after them, since the file may be new. */
  modes: string;
  /** By old path. */
  renamed: Map<string, string>;
  /** The reply without its orders. */
  rest: string;
}

/** Reads lines such as `DELETE: a.py`. In a fence or a search block, such a line is code. */
export function readFileOrders(text: string): FileOrders {
  const orders: FileOrders = { moves: "", modes: "", renamed: new Map(), rest: "" };
  let isFenced = false;
  let isSearching = false;
  const rest = text.split("\n").filter((line) => {
    if (/^\s*(<{4,9} ?SEARCH|>{4,9} ?REPLACE)/.test(line)) isSearching = line.includes("<");
    if (!isSearching && /^\s*```/.test(line)) isFenced = !isFenced;
    const isCode = isFenced || isSearching || line.length > 600;
    const [, verb, first = "", second] = (isCode ? null : ORDER.exec(line)) ?? [];
    if (!verb || (verb === "RENAME") !== (second !== undefined)) return true;

    const [from, to] = [tidyPath(first), tidyPath(second ?? first)];
    const header = `diff --git ${quotePath(`a/${from}`)} ${quotePath(`b/${to}`)}\n`;
    if (verb === "EXECUTABLE") orders.modes += `${header}new mode 100755\n`;
    else if (verb === "DELETE") orders.moves += `${header}deleted file mode 100644\n`;
    else {
      orders.moves += `${header}rename from ${quotePath(from)}\nrename to ${quotePath(to)}\n`;
      orders.renamed.set(from, to);
    }
    return false;
  });
  return { ...orders, rest: rest.join("\n") };
}
