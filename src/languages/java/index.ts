import type { SyntaxNode } from "@lezer/common";
import { BUILD_FOLDER, mainFolder, mainSource } from "../compiled/definition.ts";
import { compiledLanguage } from "../compiled/compiled-language.ts";
import type { Code, Signature } from "../language.ts";
import driver from "./Jury.java?raw";
import junit from "./JuryUnit.java?raw";
import { headerOf, pieces, tree } from "./syntax/index.ts";
import { descendants, sourceOf } from "../../core/source/syntax-tree.ts";

const IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; ";
const STOOD_IN_FOR =
  /org\.junit(?:\.jupiter\.api)?\.(?:\*|Test|Before\w*|After\w*|Disabled|Ignore|DisplayName|Assert(?:ions)?(?:\.[\w*]+)?);/;
/** A short run starts faster with the simplest compiler and collector. */
const QUICK = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

interface Unit {
  source: string;
  /** The package clause, if any, and what it puts before a class's name. */
  clause: string;
  prefix: string;
  classes: { name: string; code: string }[];
  /** By a method's name, what stands before it in a call. */
  receivers: Map<string, string>;
}

function signatureAt(node: SyntaxNode, source: string): Signature | null {
  if (node.name !== "MethodDeclaration" || !node.getChild("Block")) return null;
  const listed = node.getChild("FormalParameters")?.getChildren("FormalParameter") ?? [];
  const parameters = listed.map((parameter) => {
    const name = parameter.getChild("Definition");
    const dimensions = "[]".repeat(parameter.getChildren("Dimension").length);
    return { name: sourceOf(name, source), type: sourceOf(name?.prevSibling, source) + dimensions };
  });
  const name = sourceOf(node.getChild("Definition"), source);
  return { name, returnsValue: !node.getChild("void"), parameters };
}

const UNITS = new WeakMap<Code, Unit>();

/** Every test of a batch asks, so the file is parsed once. */
function unitOf(code: Code): Unit {
  const unit = UNITS.get(code) ?? readUnit(code);
  UNITS.set(code, unit);
  return unit;
}

/** The main file as a whole class. Methods that were pasted bare are put in one, and no line moves. */
function readUnit(code: Code): Unit {
  const own = mainSource(code).replace(/\bprivate(?= static [^=;(]*\()/g, "");
  const isBare = pieces(own).some((piece) => headerOf(piece)?.kind === "function");
  const source = isBare
    ? `${IMPORTS}${own.replace(/^(?:\s*import .*;)*/, "$& class Solution { ")}\n}`
    : own;
  const classes = pieces(source).flatMap((piece) =>
    (headerOf(piece)?.names ?? []).map((name) => ({ name, code: piece.code })),
  );
  const [clause = "", name] = /^package ([\w.]+);/m.exec(source) ?? [];
  const receivers = classes.flatMap(({ name: owner, code: text }) =>
    descendants(tree(text)).flatMap((node): [string, string][] => {
      const method = signatureAt(node, text);
      const isStatic = node.getChild("Modifiers")?.getChild("static");
      return method ? [[method.name, isStatic ? owner : `new ${owner}()`]] : [];
    }),
  );
  const prefix = name ? `${name}.` : "";
  return { source, clause, prefix, classes, receivers: new Map(receivers.toReversed()) };
}

/** Lets a test call a method by its bare name, whichever class the proposal put it in. */
function qualified(source: string, { receivers }: Unit): string {
  return source.replace(
    /"(?:\\.|[^"\\])*"|(?<![\w.]|new |void )([a-z]\w*)(?=\()/g,
    (text, name: string) => (receivers.has(name) ? `${receivers.get(name)}.${name}` : text),
  );
}

/** A test's imports, without those of JUnit that `JuryUnit` stands in for. */
function ownImports(source: string): string {
  const imports = source.match(/^import .*?;/gm) ?? [];
  return imports.filter((each) => !STOOD_IN_FOR.test(each)).join("");
}

/** JUnit's classes, or its bare methods, nested in a class that runs them. */
function testClass(source: string, index: number, unit: Unit): string {
  const members = qualified(source.replace(/^(?:import|package) .*?;/gm, ""), unit);
  const isBare = pieces(members).some((piece) => headerOf(piece)?.kind === "function");
  const classes = isBare
    ? `static class Tests {\n${members}\n}`
    : members.replace(/^(?:public )?(?:final )?class /gm, "static class ");
  const isVersion4 = /org\.junit\.(?!jupiter)/.test(source);
  return `${ownImports(source)} class JuryTest${index} extends Jury {\n${classes}
void juryRun() throws Throwable { isMessageFirst = ${isVersion4}; juryRunTests(getClass()); juryReport("done", 0); }}\n`;
}

export default compiledLanguage({
  name: "java",
  toolchain: "a JDK, 11 or newer",
  sourcePath: /\.java$/,
  foreignImports: (source) =>
    source.match(/(?<=^import (?:static )?)(?!javax?\.|static )[\w.]+/gm) ?? [],
  fault: 'if (true) throw new Error("planted" + "fault");',
  spelling: {
    nothing: "null",
    inner: (type) => /^\w*List<(.*)>$|^(.*)\[\]$/.exec(type)?.slice(1).join("") ?? "",
    dress(value, text, type) {
      if (!("type" in value)) return /^[Ll]ong$/.test(type) ? `${text}L` : text;
      if (type.endsWith("[]")) return `new ${type}{${text}}`;
      if (value.type !== "list") return value.type === "set" ? `Set.of(${text})` : `{${text}}`;
      return type === ""
        ? `List.of(${text})`
        : `new Array${type.replace("Array", "")}(List.of(${text}))`;
    },
  },
  signatureAt,
  plainType:
    /^(?:(?:Array)?List<)*(?:int|long|double|boolean|char|String|Integer|Long|Double|Boolean|Character)(?:>*|(?:\[\])*)$/,
  sharedType: /\[\]$|List<.*>$/,
  diagnostic: /^(?:\.\/)?(?<path>\S+\.java):(?<line>\d+): error: .*(?:\n.*\n.*\n +symbol: .*)?/,
  frame: /^\tat \S*\.(?<name>[^.\s]+)\((?<path>\w+\.java):(?<line>\d+)\)/,
  failure: /^Exception in thread "main" (?:[\w.]+[.$])?(?<type>\w+):?(?<message>.*)/m,
  lackingPart: /@(\w+)(?=[^]*symbol: +class \1\b)|(?<=symbol: +method )(?:assert|assume)\w+/,

  layout(code) {
    const { source, clause, prefix, classes } = unitOf(code);
    const named = classes.find((each) => /^[^{]*\bpublic /.test(each.code));
    const main = `${named?.name ?? "JuryCode"}.java`;
    const program = classes.find((each) => each.code.includes(" void main("));
    const start = ["java", ...QUICK, "-cp", `${BUILD_FOLDER}/classes`];
    const root = mainFolder(code) + "../".repeat(prefix.split(".").length - 1);
    return {
      main,
      files: {
        [main]: source,
        "Jury.java": clause + driver,
        "JuryUnit.java": clause + junit,
        "JuryHarness.java": clause + IMPORTS + (code.harness ?? ""),
      },
      compile: `javac ${QUICK.map((flag) => `-J${flag}`).join(" ")} -XDstringConcat=inline -nowarn -proc:none -Xmaxerrs 9999 -sourcepath ${root} -d classes *.java`,
      run: [...start, "-ea", `${prefix}Jury`],
      program: [...start, prefix + (program?.name ?? "Main")],
    };
  },

  test({ index, setup, watched, call, isVoid, expected }, code) {
    const unit = unitOf(code);
    const imports = unit.source.match(/^import .*?;/gm)?.join("") ?? "";
    const opening = `${unit.clause}${IMPORTS}${imports}`;
    if (setup.includes("@Test")) {
      return { path: `JuryTest${index}.java`, source: opening + testClass(setup, index, unit) };
    }
    const report = (label: string, source: string): string => `juryReport("${label}", ${source});`;
    const statements = [
      setup.replace(/^import .*/gm, "").replace(/(?<=\))\s*$/, ";"),
      ...watched.map(({ name, source }) => `var ${name} = ${source};`),
      call === undefined || isVoid ? `${call ?? ""};` : report("value", call),
      ...watched.map(({ name }) => report(name, name)),
      expected === undefined ? "" : report("expected", expected),
      report("done", "0"),
    ];
    const own = ownImports(setup);
    const body = qualified(statements.join("\n"), unit);
    const source = `${opening}${own} class JuryTest${index} extends Jury { void juryRun() throws Throwable {\n${body}\n}}\n`;
    return { path: `JuryTest${index}.java`, source };
  },
});
