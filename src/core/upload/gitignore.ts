import ignore, { type Ignore } from "ignore";

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}

/** A nested file's line, as it would have to be written in the root's. */
function fromRoot(folder: string, line: string): string {
  if (folder === "" || line.trim() === "" || line.startsWith("#")) return line;
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  const anchored = /\/./.test(pattern.trimEnd());
  const literalFolder = folder.replace(/[\\*?[\]]/g, "\\$&");
  return `${negation}/${literalFolder}${anchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
}

/**
 * Takes the text of each .gitignore by its folder: "" or a path that ends in a slash, as every
 * folder does here. Gives a test for whether git would ignore a path.
 */
export function gitignore(files: Map<string, string>): (path: string) => boolean {
  const byFolder = new Map<string, Ignore>();

  function rulesOf(folder: string): Ignore {
    let rules = byFolder.get(folder);
    if (rules) return rules;
    const options = { ignorecase: false, allowRelativePaths: true };
    rules = folder === "" ? ignore(options) : rulesOf(folderOf(folder));
    const lines = files.get(folder)?.split(/\r?\n/);
    // Git reads no .gitignore inside a folder that it ignores.
    if (lines && (folder === "" || !rules.ignores(folder))) {
      rules = ignore(options)
        .add(rules)
        .add(lines.map((line) => fromRoot(folder, line)));
    }
    byFolder.set(folder, rules);
    return rules;
  }

  return (path) => rulesOf(folderOf(path)).ignores(path);
}
