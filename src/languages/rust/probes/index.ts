import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/rust";
import { indent, indentOf } from "../../../core/source/lines.ts";
import { childrenOf, descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { isTestFile } from "../../../core/source/test-paths.ts";
import type { Place, Prober } from "../../prober.ts";
import driver from "./driver.rs?raw";

const DRIVER = ".jury/probe.rs";
const INTEGRATION_TEST = /(?:^|\/)tests\/([\w-]+)(?:\.rs|\/main\.rs)$/;

/** The grammar leaves a macro's arguments unread, so assertions are made to look like calls. */
function withoutMacros(source: string): string {
  return source
    .replace(/\b(assert\w*|format|matches)!(?=\()/g, "$1 ")
    .replace(/\bvec!(?=\[)/g, "&   ");
}

/** Each module that holds tests, and its functions. */
function placesIn(
  items: SyntaxNode[],
  source: string,
  module: string,
  isTestCode: boolean,
): Place[] {
  const found: Place[] = [];
  let last: SyntaxNode | undefined;
  for (const whole of items) {
    const item = whole.name === "AttributeItem" ? (whole.lastChild ?? whole) : whole;
    const attributes = source.slice(whole.from, item.from);
    const name = `${module}::${sourceOf(item.getChild("BoundIdentifier"), source)}`;
    if (item.name === "ModItem") {
      const members = childrenOf(item.getChild("DeclarationList"));
      found.push(...placesIn(members, source, name, isTestCode || attributes.includes("test")));
    }
    const isTest = attributes.includes("#[test]");
    if (item.name !== "FunctionItem" || !(isTest || isTestCode)) continue;
    last = isTest ? whole : last;
    const supplied = descendants(item.getChild("ParamList") ?? item)
      .filter((each) => each.name === "BoundIdentifier")
      .map((each) => sourceOf(each, source));
    const body = item.getChild("Block") ?? undefined;
    found.push({ name, role: isTest ? "test" : "other", body, supplied, home: module });
  }
  if (!last) return found;
  const { from, to } = last;
  const margin = indentOf(source.slice(source.lastIndexOf("\n", from) + 1, from + 1));
  const add: Place["add"] = (title, body) => {
    const test = `#[test]\nfn ${title.toLowerCase()}() {\n${indent(body, "    ")}\n}`;
    return { from: to, to, text: `\n\n${indent(test, margin)}` };
  };
  return [{ name: module, role: "other", supplied: [], home: module, add }, ...found];
}

const rust: Prober = {
  sourcePath: /\.rs$/,
  publicName: /^[a-z]/,
  isCompiled: true,
  grammar: {
    parse: (source) => parser.parse(withoutMacros(source)).topNode,
    block: /^Block$/,
    function: /^(ClosureExpression|FunctionItem|ImplItem|StructItem|EnumItem)$/,
    call: /^CallExpression$/,
    arguments: /^ArgList$/,
    path: /^(Field|Index)Expression$/,
    assignment: /^AssignmentExpression$/,
    list: /^(Array|Tuple)Expression$/,
    string: /^(String|RawString|Char)$/,
    number: /^(Integer|Float)$/,
    boolean: /^Boolean$/,
    constant: /^(UnaryExpression|ReferenceExpression|ArithOp|Escape)$/,
    role({ name, parent }) {
      if (name === "BoundIdentifier") return "binding";
      return name === "Identifier" && parent?.name !== "ScopedIdentifier" ? "use" : undefined;
    },
    check: /^(assert|matches|Ok$|Err$|Some$)/,
    unwrapping: /^(unwrap|unwrap_err|expect|is_ok|is_err)$/,
  },
  statement: (expression) => `${expression};`,
  mayHoldTests: (path, source) =>
    source.includes("#[test]") && !/(^|\/)(benches|examples)\//.test(path),
  places: (root, source) =>
    placesIn(childrenOf(root), source, "", !/#\[cfg\((all\()?test/.test(source)),

  mark(id, statement, { source }) {
    let owner: SyntaxNode | null = statement;
    while (owner && owner.name !== "FunctionItem") owner = owner.parent;
    if (owner?.getChild("const") || /^#!?\[/.test(source.slice(statement.from))) return undefined;
    // Each probe has a thread of its own, so a mark is written once for each.
    const seen = "::std::cell::Cell";
    const write = `::std::fs::OpenOptions::new().append(true).open("/tmp/jury-marks").and_then(|mut file| ::std::io::Write::write_all(&mut file, b"${id},"))`;
    return `{ ::std::thread_local!(static SEEN: ${seen}<bool> = ${seen}::new(false)); if !SEEN.with(|seen| seen.replace(true)) { let _ = ${write}; } }; `;
  },
  run(probes, { eachMs, allMs, repeats }) {
    const rows = probes.map(
      ({ id, setup, call }) =>
        `/* probe ${id} */ (${id}, || {\n${[...setup, `let shown = jury::show(&(${call})); shown`].join("\n")}\n}),`,
    );
    return `#![allow(warnings)]\n#[path = "/workspace/${DRIVER}"]\nmod jury;\njury::run(${eachMs}, ${allMs}, ${repeats}, &[\n${rows.join("\n")}\n/* probe end */ ]);`;
  },
  withRuntime: ({ path, source }) => ({ [path]: source, [DRIVER]: driver }),
  pin({ setup, call }, { kind, text }) {
    if (kind === "hangs" || kind === "opaque") return undefined;
    if (kind === "crashes" || kind === "raises") {
      const steps = indent([...setup, `let _ = ${call};`].join("\n"), "    ");
      return `let outcome = std::panic::catch_unwind(|| {\n${steps}\n});\nassert!(outcome.is_err());`;
    }
    const expected = /["\\]/.test(text) ? `r##"${text}"##` : `"${text}"`;
    return [...setup, `assert_eq!(format!("{:?}", ${call}), ${expected});`].join("\n");
  },
  async invocation(command, { paths, probesOnly, readText }) {
    const [cargo = ""] = /\bcargo test\b.*?(?= -- |$|&&)/.exec(command) ?? ["cargo test --offline"];
    const targets = await Promise.all(
      paths.map(async (path) => {
        const name = INTEGRATION_TEST.exec(path)?.[1];
        if (name) return `--test ${name}`;
        const hasLibrary = (await readText(path.replace(/src\/.*/, "src/lib.rs"))) !== undefined;
        return hasLibrary && !(isTestFile(path) && !path.includes("src/")) ? "--lib" : "--tests";
      }),
    );
    const only = probesOnly ? " jury -- --test-threads=1" : "";
    const plain = cargo.replace(/ --(all-targets|doc|lib|tests)\b/g, "");
    return { command: `${plain} ${[...new Set(targets)].join(" ")}${only}` };
  },
};

export default rust;
