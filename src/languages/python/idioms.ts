import { posix } from "node:path";
import type { Idioms } from "../idioms.ts";
import probe from "./probe.py?raw";

export const idioms: Idioms = {
  end: "",
  bind: (name, value) => `${name} = ${value}`,
  maker: (className) => className,
  lambda: (parameters, body) => `lambda ${parameters}: ${body}`,
  identity: "lambda *values: values[0]",
  hasKeywords: true,
  hasDictRecords: true,
  tellsFloats: true,
  isOrdered: ({ type }) => type === "dict",
  firstImports(paths) {
    const modules = paths
      .filter((path) => /^[\w/]+\.py$/.test(path))
      .map((path) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", "."));
    const forgetting = `import sys\nfor name in ${JSON.stringify(modules)}:\n    sys.modules.pop(name, None)`;
    return modules.map((name) => `${forgetting}\nimport ${name}`);
  },
  importedPaths(importer, module, bound) {
    const dots = module.search(/[^.]|$/);
    const folder = posix.dirname(importer);
    const roots = dots > 0 ? [posix.join(folder, "../".repeat(dots - 1))] : [".", "src", folder];
    const rest = module.slice(dots).replaceAll(".", "/");
    // `from package import module` names the module only as what it binds.
    return roots.flatMap((root) =>
      ["", ...bound].map((name) => posix.join(root, rest, name).replace(/\/$/, "")),
    );
  },
  probe,
  list: (item) => `[${item} for i in range(n)]`,
  text: (piece) => `"".join(${piece} for i in range(n))`,
  letter: (number) => `chr(97 + ${number} % 26)`,
  word: (number) => `"w%d" % (${number})`,
  collect: (type, list) => `${type}(${list})`,
};
