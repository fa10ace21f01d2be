import type { Random } from "../../core/random.ts";
import type { Files } from "../../core/record/files.ts";
import type { TestBody } from "../../core/record/test.ts";
import { outline } from "../../core/source/definitions.ts";
import { affectedBy } from "../../core/source/reach.ts";
import { isDefinition, type Statement } from "../../core/source/statement.ts";
import { languageOf } from "../../languages/index.ts";
import type { PreparedWorkspace } from "../run/prepared-workspace.ts";
import { isRunnable, type RunnableBody } from "../../languages/language.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";
import { type Conduct, conductsOf } from "../search/conduct.ts";
import { type Input, inputsIn, textOf } from "../search/seeds.ts";
import { guessesFor } from "./guesses.ts";

const MOST_SUBJECTS = 8;
const MOST_SEEDS = 40;
const TRYING = { timeoutMs: 250, budget: { ms: 1500, lostMs: 750 } };

/** A definition that a change may affect, with inputs that call it. */
export interface Subject {
  name: string;
  /** Another definition in the file calls it. */
  isHelper: boolean;
  seeds: Input[];
}

/** What the changes may affect in the workspace's main file, which holds the original. */
export async function subjectsOf(
  prepared: PreparedWorkspace,
  changes: Files[],
  tests: TestBody[],
  random: Random,
): Promise<Subject[]> {
  const { mainFile, language } = prepared;
  const file = { language: languageOf(mainFile) ?? "", source: prepared.files[mainFile] ?? "" };
  if (!isAnalysed(file.language)) return [];
  const versions = changes.map((files) => files[mainFile] ?? file.source);
  const all = outline(file.language, file.source).filter(isDefinition);
  const affected = versions.flatMap((after) => affectedBy(file.language, file.source, after));
  const code = Object.entries(prepared.files).filter(([path]) => language.sourcePath.test(path));
  const scripts = code.map(([, source]): TestBody => ({ form: "script", source }));

  const subjectOf = async (definition: Statement): Promise<Subject[]> => {
    const [name = ""] = definition.names;
    const mention = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}\\b`);
    const seedsIn = (bodies: TestBody[]): Input[] =>
      bodies
        .flatMap((body) => (body.form === "program" ? [] : inputsIn(body, language, callees)))
        .filter((input) => mention.test(textOf(input)));
    const callees = new Set([definition, ...definition.members].flatMap(({ names }) => names));
    const isHelper = all.some((other) => other !== definition && other.uses.includes(name));
    const known = seedsIn(tests);
    // A helper may be dropped or reshaped. Its callers show whether that did harm.
    const isInternal =
      name.startsWith("_") || versions.some((after) => arity(after) !== arity(file.source));
    function arity(source: string): number | undefined {
      return language.signatures(source).find((each) => each.name === name)?.parameters?.length;
    }
    if (isHelper && isInternal && known.length === 0) return [];

    let seeds = known.length > 0 ? known : seedsIn(scripts);
    if (seeds.length === 0) {
      seeds = await firstWorking(prepared, guessesFor(definition, file, language, random));
    }
    return [{ name, isHelper, seeds: seeds.slice(0, MOST_SEEDS) }];
  };

  const chosen = all.filter(({ startLine }) =>
    affected.some((each) => each.startLine === startLine),
  );
  const subjects: Subject[] = [];
  for (const definition of chosen) {
    const [name = ""] = definition.names;
    const hasRoom = subjects.length < MOST_SUBJECTS;
    subjects.push(
      ...(hasRoom ? await subjectOf(definition) : [{ name, isHelper: true, seeds: [] }]),
    );
  }
  return subjects;
}

/** The tests as they are, but for what they expect. */
export function knownInputs(tests: TestBody[]): Input[] {
  return tests.filter(isRunnable).map((test) => {
    let body: RunnableBody = test;
    if (test.form === "call") body = { form: "call", setup: test.setup, call: test.call };
    if (test.form === "program") body = { form: "program", stdin: test.stdin };
    return { template: { slots: [], fill: () => body }, values: [] };
  });
}

/** The likeliest guess that mostly works, or else the one that works most. */
async function firstWorking(prepared: PreparedWorkspace, guesses: Input[][]): Promise<Input[]> {
  let best: Input[] = [];
  for (const batch of [guesses.slice(0, 1), guesses.slice(1)]) {
    const tried = batch.map((inputs) => inputs.slice(0, MOST_SEEDS));
    const conducts = await conductsOf(prepared, { files: {} }, tried.flat(), TRYING);
    for (const inputs of tried) {
      const own = conducts.splice(0, inputs.length);
      const working = inputs.filter((_, index) => works(own[index]));
      const refused = own.filter(({ cell }) => cell.behaviour.exception?.deliberate).length;
      if (working.length > 0 && (working.length + refused) * 2 > inputs.length) return working;
      if (working.length > best.length) best = working;
    }
  }
  return best;
}

/** JavaScript answers a value of the wrong type with NaN or undefined, and not with an error. */
function works(conduct: Conduct | undefined): boolean {
  const { value = "" } = conduct?.cell.behaviour ?? {};
  return conduct?.cell.status === "ran" && !/NaN|.undefined|undefined.|\[object /.test(value);
}
