import { posix } from "node:path";
import type { Idioms } from "../idioms.ts";
import probe from "./probe.mjs?raw";

/** Node cannot forget an ES module, so this takes a process. */
function firstImport(path: string): string {
  return [
    `const command = [process.execPath, [${JSON.stringify(path)}], { encoding: "utf8" }];`,
    'const { status, stderr } = require("node:child_process").spawnSync(...command);',
    'assert.ok(!status, stderr.split("    at ")[0]);',
  ].join("\n");
}

export const idioms: Idioms = {
  end: ";",
  bind: (name, value) => `const ${name} = ${value}`,
  maker: (className) => `new ${className}`,
  lambda: (parameters, body) => `(${parameters}) => (${body})`,
  identity: "(value) => value",
  hasKeywords: false,
  hasDictRecords: false,
  tellsFloats: false,
  // An instance's fields have no order.
  isOrdered: ({ name }) => !name,
  firstImports: (paths) => paths.filter((path) => /\.[cm]?[jt]s$/.test(path)).map(firstImport),
  importedPaths(importer, module) {
    const path = posix.join(posix.dirname(importer), module).replace(/\/$/, "");
    return module.startsWith(".") ? [path, path.replace(/(\/index)?\.\w+$/, "")] : [];
  },
  probe,
  list: (item) => `Array.from({ length: n }, (_, i) => (${item}))`,
  text: (piece) => `${idioms.list(piece)}.join("")`,
  letter: (number) => `String.fromCharCode(97 + ${number} % 26)`,
  word: (number) => `"w" + (${number})`,
  collect: (type, list) =>
    `${{ set: "new Set", dict: "new Map" }[type] ?? "Object.fromEntries"}(${list})`,
};
