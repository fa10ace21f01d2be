import type { SyntaxNode } from "@lezer/common";
import { BUILD_FOLDER, mainSource } from "../compiled/definition.ts";
import { compiledLanguage } from "../compiled/compiled-language.ts";
import { withTestsOf } from "./syntax/inner-tests.ts";
import { descendants, sourceOf } from "../../core/source/syntax-tree.ts";
import type { Signature } from "../language.ts";
import { tree } from "./syntax/index.ts";

const OWN_CRATES = /^(?:std|core|alloc|crate|self|super)$/;

const TEST_ATTRIBUTE = /#\[(?:test|ignore|should_panic)\b[^\]]*\]/g;
/** Borrowing and converting change a literal's type, and not its value. */
const DRESSED =
  /^&(?:mut )?|^String::from\((?<inner>".*")\)$|\.(?:to_string|to_owned|to_vec|into)\(\)$/gs;

function signatureAt(node: SyntaxNode, source: string): Signature | null {
  if (node.name !== "FunctionItem") return null;
  const list = node.getChild("ParamList");
  const parameters = (list?.getChildren("Parameter") ?? []).map((parameter) => ({
    name: sourceOf(parameter.getChild("BoundIdentifier"), source),
    type: sourceOf(parameter.lastChild, source),
  }));
  return {
    name: sourceOf(node.getChild("BoundIdentifier"), source),
    returnsValue: node.getChild("->") !== null,
    parameters: list?.getChild("SelfParameter") ? null : parameters,
  };
}

/** A call of each test function, which fails where Rust's own runner would fail it. */
function testCalls(source: string): string[] {
  return descendants(tree(source))
    .map((node) => {
      const { name, returnsValue: returns } = signatureAt(node, source) ?? {};
      if (!name || node.parent?.name !== "AttributeItem") return "";
      const attributes = source.slice(node.parent.from, node.from);
      if (!attributes.includes("#[test]") || attributes.includes("#[ignore")) return "";
      if (!attributes.includes("#[should_panic")) return `${name}()${returns ? ".unwrap()" : ""};`;
      const wanted = /expected = (".*")/.exec(attributes)?.[1] ?? '""';
      return `let panic = std::panic::catch_unwind(${name}).err().expect("assertion failed: ${name} did not panic");
      let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
      assert!(said.unwrap_or("").contains(${wanted}));`;
    })
    .filter(Boolean);
}

function driver(count: number, hasMain: boolean): string {
  const tests = Array.from({ length: count }, (_, index) => `jury_test_${index}`);
  return `
${tests.map((name) => `mod ${name};`).join("\n")}
fn jury_report(label: &str, value: &dyn std::fmt::Debug) {
    let path = std::env::var("JURY_RESULT").unwrap();
    let mut file = std::fs::OpenOptions::new().append(true).open(path).unwrap();
    std::io::Write::write_all(&mut file, format!("{} {:?}\\n", label, value).as_bytes()).unwrap();
}
fn main() -> std::process::ExitCode {
    let tests: &[fn()] = &[${tests.map((name) => `${name}::jury_run`).join(", ")}];
    match std::env::var("JURY_TEST") {
        Ok(index) => std::process::Termination::report(tests[index.parse::<usize>().unwrap()]()),
        Err(_) => std::process::Termination::report(${hasMain ? "jury_main()" : "()"}),
    }
}
`;
}

export default compiledLanguage({
  name: "rust",
  toolchain: "Rust 1.65 or newer",
  sourcePath: /\.rs$/,
  withTestsOf,
  foreignImports: (source) =>
    (source.match(/(?<=^use )[a-z]\w*(?=::)/gm) ?? []).filter(
      (name) => !OWN_CRATES.test(name) && !source.includes(`mod ${name}`),
    ),
  fault: 'if true { panic!("planted{}", "fault"); }',
  undress: (literal) => literal.replace(DRESSED, "$<inner>"),
  spelling: {
    nothing: "None",
    inner: (type) => /(?:Vec<|\[)(.*)[>\]]$/.exec(type)?.[1] ?? "",
    dress(value, text, type) {
      const borrow = /^&(?:mut )?/.exec(type)?.[0] ?? "";
      if (value.kind === "string")
        return type.endsWith("String") ? `${borrow}${text}.to_string()` : text;
      if (!("type" in value)) return borrow + text;
      return value.type === "list" ? `${borrow}vec![${text}]` : `{${text}}`;
    },
  },
  signatureAt,
  plainType: /^(?:&|mut |Vec<|\[)*(?:[iuf]\d+|[iu]size|bool|char|str|String)[>\]]*$/,
  sharedType: /^&mut /,
  diagnostic: /^(?<path>\S+\.rs):(?<line>\d+):\d+: error.*/,
  frame: /panicked at (?<path>\S+\.rs):(?<line>\d+)/,
  failure: /^thread .* (?:panicked at .*\n|has )(?<message>.*(?:\n +(?:left|right): .*)*)/m,

  layout(code) {
    const source = mainSource(code).replace(/^((?:pub )?fn )main\(/m, "$1jury_main(");
    const hasMain = source.includes("fn jury_main(");
    const binary = `./${BUILD_FOLDER}/program`;
    return {
      main: "jury_code.rs",
      files: {
        "jury_code.rs": `${source}\n${code.harness ?? ""}\n${driver(code.bodies.length, hasMain)}`,
      },
      compile:
        "rustc --edition 2021 --error-format short -A warnings -C strip=symbols -o program jury_code.rs",
      run: [binary],
      program: [binary],
    };
  },

  test({ index, setup, watched, call, isVoid, expected }) {
    const report = (label: string, source: string): string =>
      `jury_report("${label}", &${source});`;
    const statements = [
      // A script may be a module of tests, whose functions are called here.
      setup.replace(/#\[cfg\(test\)\]\s*mod \w+ \{([^]*)\}/, "$1").replace(TEST_ATTRIBUTE, ""),
      ...testCalls(setup),
      ...watched.map(({ name, source }) => `let ${name} = ${source};`),
      call === undefined ? "" : `;let value = ${call};`,
      call === undefined || isVoid ? "" : report("value", "value"),
      // The comparison never runs. It gives the expected value its type.
      expected === undefined
        ? ""
        : `let expected = ${expected}; if false { let _ = value == expected; }`,
      expected === undefined ? "" : report("expected", "expected"),
      ...watched.map(({ name }) => report(name, name)),
      `;${report("done", "0")}`,
    ];
    const source = `use super::*; use std::collections::*; pub fn jury_run() {\n${statements.join("\n")}\n}\n`;
    return { path: `jury_test_${index}.rs`, source };
  },
});
