import type { TestBody } from "../../core/record/test.ts";
import type { Value } from "../../languages/value.ts";
import type { CallSite, Language, RunnableBody } from "../../languages/language.ts";

/** An input with holes for its values. Values in slots of one name are taken to share a domain. */
export interface Template {
  slots: string[];
  fill(values: Value[]): RunnableBody;
}

export interface Input {
  template: Template;
  values: Value[];
}

export function bodyOf({ template, values }: Input): RunnableBody {
  return template.fill(values);
}

export function textOf(input: Input): string {
  return JSON.stringify(bodyOf(input));
}

/** The inputs in a test. `functions` are the names that every proposal defines. */
export function inputsIn(body: TestBody, language: Language, functions: Set<string>): Input[] {
  if (body.form === "program") return [programInput(body.stdin)];
  if (body.form !== "call" && body.form !== "script") return [];

  const source = body.form === "script" ? body.source : `${body.setup ?? ""}\n${body.call}`;
  const sites = language.calls(source).filter(({ values }) => values.length > 0);
  const direct = sites
    .map((site) => ({ ...site, callee: unaliased(site.callee, source) }))
    .filter(({ callee }) => functions.has(callee.replace(/^(new )?\w+\(\)\./, "")));
  if (direct.length > 0 || body.form === "script") {
    return direct.map((site) => callInput(site, language));
  }
  return sites.length > 0 ? [sequenceInput(body.setup, body.call, sites, language)] : [];
}

/** In `def check(candidate): …` followed by `check(solve)`, a call of `candidate` is one of `solve`. */
function unaliased(callee: string, source: string): string {
  const [, wrapper, parameter] = /^(?:def|function) (\w+)\((\w+)\)/m.exec(source) ?? [];
  if (callee !== parameter) return callee;
  return new RegExp(`^${wrapper}\\((\\w+)\\)`, "m").exec(source)?.[1] ?? callee;
}

function slotsOf({ callee, values, keywords }: Omit<CallSite, "source">): string[] {
  const positional = values.length - keywords.length;
  return values.map((_, index) => `${callee} ${keywords[index - positional] ?? index}`);
}

function writeCall(site: Omit<CallSite, "source">, values: Value[], language: Language): string {
  const positional = values.length - site.keywords.length;
  const written = values.map((value, index) => {
    const keyword = site.keywords[index - positional];
    return (keyword ? `${keyword}=` : "") + language.write(value);
  });
  return `${site.callee}(${written.join(", ")})`;
}

export function callInput(site: Omit<CallSite, "source">, language: Language): Input {
  const fill = (values: Value[]): RunnableBody => ({
    form: "call",
    call: writeCall(site, values, language),
  });
  return { template: { slots: slotsOf(site), fill }, values: site.values };
}

/** Keeps the steps that build an object with state, and varies the arguments of each. */
export function sequenceInput(
  setup: string | undefined,
  call: string,
  sites: CallSite[],
  language: Language,
): Input {
  const fill = (values: Value[]): RunnableBody => {
    const remaining = [...values];
    let done = "";
    let rest = `${setup ?? ""}\0${call}`;
    for (const site of sites) {
      const written = writeCall(site, remaining.splice(0, site.values.length), language);
      const start = rest.indexOf(site.source);
      if (start < 0) continue;
      done += rest.slice(0, start) + written;
      rest = rest.slice(start + site.source.length);
    }
    const [newSetup, newCall = call] = (done + rest).split("\0");
    return { form: "call", setup: newSetup || undefined, call: newCall };
  };
  return {
    template: { slots: sites.flatMap(slotsOf), fill },
    values: sites.flatMap(({ values }) => values),
  };
}

/** Keeps the layout, and any number that counts the lines or the words after it. */
function programInput(stdin: string): Input {
  const lines = stdin.trimEnd().split("\n");
  const words = lines.map((line) => line.match(/\S+/g) ?? []);
  const slots: string[] = [];
  const values: Value[] = [];
  const layout = words.map((line, row) =>
    line.map((text) => {
      const counts = [words[row + 1]?.length, words[row + 1]?.[0]?.length, lines.length - row - 1];
      if (line.length <= 3 && row < lines.length - 1 && counts.includes(Number(text))) return text;
      const value = wordValue(text);
      slots.push(`stdin ${Math.min(row, 1)} ${value.kind}`);
      return values.push(value) - 1;
    }),
  );
  const fill = (filling: Value[]): RunnableBody => {
    const write = (part: string | number): string => {
      const value = typeof part === "string" ? { text: part } : filling[part];
      return value && "text" in value ? value.text : "";
    };
    const text = layout.map((line) => line.map(write).join(" ")).join("\n");
    return { form: "program", stdin: text + stdin.slice(stdin.trimEnd().length) };
  };
  return { template: { slots, fill }, values };
}

function wordValue(text: string): Value {
  if (/^-?(0|[1-9]\d*)$/.test(text)) return { kind: "integer", text };
  return { kind: /^-?\d+\.\d+$/.test(text) ? "float" : "string", text };
}
