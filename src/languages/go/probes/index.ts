import { posix } from "node:path";
import { parser } from "@lezer/go";
import { indent } from "../../../core/source/lines.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import type { Place, Prober, ProbeSource, TestFile } from "../../prober.ts";
import driver from "./driver.go?raw";

/** A file with this line may use type parameters, whatever its module's version. */
const NEWER = "//go:build go1.21\n\n";
const NOTING = `import (
	juryfmt "fmt"
	jurysync "sync"
)

var juryNotes, juryLock = map[int]int{}, jurysync.Mutex{}

func juryNote[T any](site int, value T) T {
	juryLock.Lock()
	defer juryLock.Unlock()
	if juryNotes[site]++; juryNotes[site] <= 200 {
		juryLog("note", juryfmt.Sprint(site), jurySource(value))
	}
	return value
}
`;
/** The tests may be in another package, so marks pass through a variable of the process. */
const MARKING = `import (
	juryos "os"
	jurystrings "strings"
)

func juryMark(mark string) {
	if marks := juryos.Getenv("JURY_MARKS"); !jurystrings.Contains(marks, mark) {
		juryos.Setenv("JURY_MARKS", marks+mark)
	}
}
`;

function packageOf({ source }: TestFile): string {
  return /^package (\w+)/m.exec(source)?.[1] ?? "main";
}

function beside({ path }: TestFile, name: string): string {
  return posix.join(posix.dirname(path), name);
}

/** Go refuses a variable that nothing reads. */
function setupOf({ setup, call }: ProbeSource): string[] {
  return setup.map((line, at) => {
    const [, names = "", rest = ""] = /^([\w, ]+) :=([^]*)/.exec(line) ?? [];
    const later = new Set(
      [...setup.slice(at + 1).map((each) => each.replace(/^[\w, ]+ :?=/, "")), call]
        .join(" ")
        .match(/\w+/g),
    );
    const kept = names.split(/, */).map((name) => (later.has(name) ? name : "_"));
    return names
      ? `${kept.join(", ")} ${kept.every((name) => name === "_") ? "=" : ":="}${rest}`
      : line;
  });
}

const go: Prober = {
  sourcePath: /\.go$/,
  publicName: /^[A-Z]/,
  isCompiled: true,
  grammar: {
    parse: (source) => parser.parse(source).topNode,
    block: /^(Block|SwitchBlock|SelectBlock)$/,
    function: /^(FunctionLiteral|FunctionDecl|MethodDecl)$/,
    call: /^CallExpr$/,
    arguments: /^Arguments$/,
    path: /^(Selector|Index|Slice)Expr$/,
    assignment: /^Assignment$/,
    list: /^LiteralValue$/,
    string: /^(String|Rune)$/,
    number: /^Number$/,
    boolean: /^Bool$/,
    constant: /^(Nil|UnaryExp|ArithOp|Element)$/,
    role({ name, parent }) {
      if (name === "DefName") return "binding";
      return name === "VariableName" && parent?.name !== "Key" ? "use" : undefined;
    },
    check:
      /^(t|b|f|tb|s|suite|assert|require|is|cmp|log)\.|^(reflect\.DeepEqual|fmt\.(Print|Errorf)\w*|panic)$/,
  },
  statement: (expression) => expression,
  mayHoldTests: (path) => path.endsWith("_test.go"),
  places(root, source) {
    const at = source.trimEnd().length;
    const add: Place["add"] = (title, body) => {
      const name = title.replace(/^./, (letter) => letter.toUpperCase());
      return {
        from: at,
        to: at,
        text: `\n\nfunc Test${name}(t *testing.T) {\n${indent(body, "\t")}\n}`,
      };
    };
    const functions = root.getChildren("FunctionDecl").map((node): Place => {
      const name = sourceOf(node.getChild("DefName"), source);
      const supplied = descendants(node.getChild("Parameters") ?? node)
        .filter((each) => each.name === "DefName")
        .map((each) => sourceOf(each, source));
      const body = /^(Benchmark|Fuzz|TestMain$)/.test(name)
        ? undefined
        : (node.getChild("Block") ?? undefined);
      return {
        name,
        role: /^(Test|Example)/.test(name) ? "test" : "other",
        body,
        supplied,
        home: "",
      };
    });
    return [{ name: "", role: "other", supplied: [], home: "", add }, ...functions];
  },

  mark: (id, { name }) =>
    /^(Case|LabeledStatement)$/.test(name) ? undefined : `juryMark(",${id},"); `,
  marking: (file) => ({
    [beside(file, "jury_marks.go")]: `package ${packageOf(file)}\n${MARKING}`,
  }),
  note: (site) => `juryNote(${site}, `,
  notesOnlyVariables: true,
  run(probes, { eachMs, allMs, repeats }) {
    const rows = probes.map((probe) => {
      const body = [...setupOf(probe), `return juryValues(${probe.call})`].join("\n");
      return `/* probe ${probe.id} */ {${probe.id}, func() []interface{} {\n${body}\n}},`;
    });
    return `juryRun(${eachMs}, ${allMs}, ${repeats}, []juryProbe{\n${rows.join("\n")}\n/* probe end */ })`;
  },
  withRuntime(file) {
    const name = packageOf(file);
    const files = { [beside(file, `jury_${name}_test.go`)]: driver.replace("PACKAGE", name) };
    if (!file.source.includes("juryNote("))
      return { ...files, [file.path]: this.withImports?.(file) ?? "" };
    return {
      ...files,
      [file.path]: NEWER + file.source.replace(/^\/\/(go:build| \+build) .*/gm, ""),
      [beside(file, `jury_notes_${name}_test.go`)]: `${NEWER}package ${name}\n${NOTING}`,
    };
  },
  pin(probe, { kind, shown, text }) {
    if (kind === "hangs" || kind === "opaque") return undefined;
    const setup = setupOf(probe);
    if (kind === "raises" || kind === "crashes") {
      const guard = `defer func() {\n\tif got, want := fmt.Sprint(recover()), ${JSON.stringify(text)}; got != want {\n\t\tt.Errorf("got the panic %v, want %v", got, want)\n\t}\n}()`;
      return [guard, ...setup, `_ = fmt.Sprint(${probe.call})`].join("\n");
    }
    const [got, want] =
      kind === "literal"
        ? [probe.call, shown]
        : [`fmt.Sprint(${probe.call})`, JSON.stringify(text)];
    return [...setup, `if got := ${got}; got != ${want} {\n\tt.Errorf("got %v", got)\n}`].join(
      "\n",
    );
  },
  withImports({ source }) {
    const needed = ["fmt", "testing"].filter(
      (name) => new RegExp(`\\b${name}\\.`).test(source) && !source.includes(`"${name}"`),
    );
    const lines = needed.map((name) => `\n\nimport "${name}"`).join("");
    return source.replace(/^package \w+.*/m, (clause) => clause + lines);
  },
  async invocation(command, { paths, probesOnly }) {
    const packages = new Set(paths.map((path) => `./${posix.dirname(path)}`));
    const tags = /\s-tags[= ]\S+/.exec(command)?.[0] ?? "";
    const only = probesOnly ? " -gcflags=-e -run=TestJury" : "";
    const quoted = [...packages].map((name) => `'${name.replaceAll("'", "")}'`).join(" ");
    return { command: `go test -vet=off -count=1${tags}${only} ${quoted}` };
  },
};

export default go;
