import type { Spelling } from "../../../../languages/syntax.ts";
import { analysisOf, syntaxOf } from "../../../../languages/syntaxes.ts";
import type { TestBody } from "../../../record/test.ts";
import { outline } from "../../../source/definitions.ts";
import { textOf } from "../../../source/statement.ts";
import type { Spelled } from "./spelling.ts";

const MAX_STEPS = 100;

/** The statements that a run of examples has made so far, which later ones need as their setup. */
export class Session {
  private steps: { source: string; names: string[] }[] = [];
  private readonly bound = new Set<string>();
  /** Variables that something unreadable may have changed. */
  private readonly lost = new Set<string>();
  private readonly spelling: Spelling;
  private readonly defined: Set<string>;
  /** The user's own import statements, by the names that they bind. */
  private readonly imported = new Map<string, string>();

  constructor(language: string, defined: Set<string>, source = "") {
    this.spelling = syntaxOf(language).spelling;
    this.defined = defined;
    const own = analysisOf(language)?.modules.sharesImports ? source : "";
    for (const statement of outline(language, own).filter(({ kind }) => kind === "import")) {
      for (const name of statement.names)
        this.imported.set(name, textOf(statement, own.split("\n")));
    }
  }

  has(name: string): boolean {
    return this.bound.has(name);
  }

  /** Whether every name in an expression has a known value. */
  covers({ free }: Spelled): boolean {
    return free.every((name) =>
      this.bound.has(name) ? !this.lost.has(name) : this.defined.has(name) || this.importOf(name),
    );
  }

  assign(name: string, value: Spelled): void {
    if (!this.covers(value)) {
      this.bound.add(name);
      this.lost.add(name);
      return;
    }
    if (!value.free.includes(name)) this.forget(name);
    const { declares } = this.spelling;
    const isDeclared = this.steps.some((step) => step.source.startsWith(`${declares}${name} `));
    const keyword = isDeclared ? "" : declares;
    this.add(`${keyword}${name} = ${value.source}`, [name], value.free);
  }

  /** Adds a statement that binds some names and may change others. */
  add(source: string, binds: string[], uses: string[]): void {
    for (const name of binds) {
      this.bound.add(name);
      this.lost.delete(name);
    }
    const end = source.endsWith(this.spelling.ends) ? "" : this.spelling.ends;
    if (this.steps.length === MAX_STEPS) this.loseTrack();
    else this.steps.push({ source: source + end, names: [...binds, ...uses] });
  }

  /** A call on a variable may change it, so later examples replay it. */
  replay(call: Spelled): void {
    if (call.free.some((name) => this.bound.has(name))) this.add(call.source, [], call.free);
  }

  loseTrack(): void {
    for (const step of this.steps) for (const name of step.names) this.lost.add(name);
    this.steps = [];
  }

  /** The call, with the earlier statements that bear on it. */
  body(call: Spelled, others: string[] = []): Extract<TestBody, { form: "call" }> {
    const needed = new Set([...call.free, ...others]);
    const kept = this.steps.toReversed().filter(({ names }) => {
      const bears = names.some((name) => needed.has(name) && this.bound.has(name));
      if (bears) for (const name of names) needed.add(name);
      return bears;
    });
    const imports = [...needed].flatMap((name) => this.importOf(name) ?? []);
    const setup = [...imports, ...kept.toReversed().map((step) => step.source)].join("\n");
    return { form: "call", ...(setup ? { setup } : {}), call: call.source.replace(/^await /, "") };
  }

  private importOf(name: string): string | undefined {
    const isOwn = this.bound.has(name) || this.defined.has(name);
    return isOwn ? undefined : (this.imported.get(name) ?? this.spelling.imports?.get(name));
  }

  /** A fresh value makes a variable's past irrelevant, unless another variable came from it. */
  private forget(name: string): void {
    const involves = ({ names }: { names: string[] }): boolean => names.includes(name);
    const others = this.steps.filter(involves).flatMap(({ names }) => names);
    if (others.some((other) => other !== name && this.bound.has(other))) return;
    this.steps = this.steps.filter((step) => !involves(step));
  }
}
