import type { Example } from "../../record/intake.ts";
import { outline, parses } from "../../source/definitions.ts";
import { type Claim, readClaims } from "./claims.ts";
import { type Finding, leadOf, type Setting } from "./reading.ts";
import { Session } from "./session.ts";
import { spell, type Spelled } from "./spelling.ts";
import { tokensOf } from "./tokens.ts";
import { type Exchange, exchangesIn, isValue } from "./transcript.ts";

const RAISED = /^ ?(?:Uncaught )?(?:\w+\.)*([A-Z]\w*)(?::|$)/gm;

/** Transcripts of an interactive session: doctests, and their like from Node and IPython. */
export function readDoctests(text: string, setting: Setting, defined: Set<string>): Finding[] {
  const session = new Session(setting.language, defined, setting.entry.stub ?? setting.source);
  const exchanges = exchangesIn(text);
  const showsResults = exchanges.some(({ output }) => output !== "");
  const findings: Finding[] = [];
  for (const exchange of exchanges) {
    const { start, end, source } = exchange;
    if (addStatement(session, source, setting.language, defined)) {
      // A transcript with no results is a list of statements, which the prose reader follows too.
      if (showsResults) findings.push({ start, end, examples: [] });
      continue;
    }
    const call = spell(tokensOf(withoutComment(source)), setting.language);
    const statesItsValue = exchange.output === "" && (!call || /==|#|\/\//.test(source));
    if (statesItsValue || (!showsResults && exchange.output === "")) continue;
    if (!call || !session.covers(call)) {
      findings.push({ start, end, examples: [], doubtful: true });
      continue;
    }
    const outcome = outcomeOf(exchange.output, call, session, setting);
    const claims = outcome ? claimsOf(text, exchange, outcome, setting) : [];
    const examples = claims.map(({ meaning, outcome: claimed, uses }): Example => {
      return { meaning, body: { ...session.body(call, uses), ...claimed } };
    });
    const doubtful = !outcome && exchange.output !== "";
    findings.push({ start, end: claims.at(-1)?.end ?? end, examples, doubtful });
    if (!outcome?.raises) session.replay(call);
  }
  return findings;
}

function withoutComment(source: string): string {
  const tokens = tokensOf(source);
  const index = tokens.findIndex((token) => token.text === "#");
  const code =
    index < 0 ? source : tokens.slice(0, index).reduce((all, { text }) => all + text, "");
  return code.trim().replace(/;$/, "");
}

/** Adds the source to the session, unless it is an expression. */
function addStatement(
  session: Session,
  source: string,
  language: string,
  defined: Set<string>,
): boolean {
  const tidied = source.trimEnd();
  if (spell(tokensOf(withoutComment(tidied)), language) && !/^[\w.[\]]+ ?=[^=>]/.test(tidied))
    return false;
  const [, name, right] =
    /^(?:(?:const|let|var) )?(\p{ID_Continue}+) ?= ?([^=][^]*)$/u.exec(source) ?? [];
  const value = right === undefined ? null : spell(tokensOf(withoutComment(right)), language);
  if (name && value && !/\brequire\(/.test(source)) {
    session.assign(name, value);
    return true;
  }
  if (!parses(language, tidied) || /^[\p{ID_Continue}.]+\(.*\)\s*(?:=|\/\/)/u.test(tidied))
    return false;
  const statements = outline(language, tidied);
  const binds = statements.flatMap(({ names }) => names);
  // The code under test is already in scope, under whatever file name it gets.
  if (binds.some((each) => defined.has(each))) return true;
  session.add(
    tidied,
    binds,
    statements.flatMap(({ uses }) => uses),
  );
  return true;
}

function outcomeOf(
  output: string,
  call: Spelled,
  session: Session,
  setting: Setting,
): (Claim["outcome"] & { call?: string }) | null {
  if (/^\s*(?:Traceback \(|Uncaught |\w*Error\b)/.test(output)) {
    const raises = [...output.matchAll(RAISED)].at(-1)?.[1];
    return raises ? { raises } : null;
  }
  if (output === "" || (output === "undefined" && call.free.some((name) => session.has(name)))) {
    const isPure =
      call.source.startsWith(`${setting.entry.name}(`) && setting.entry.shape === "function";
    const hasState = call.free.some((name) => session.has(name));
    return isPure && !hasState && setting.language === "python" ? { expected: "None" } : null;
  }
  if (/\.\.\.|…| at 0x/.test(output)) return null;
  const prints = output.replaceAll("<BLANKLINE>", "").replace(/\nundefined$/, "");
  const stub = setting.entry.stub ?? "";
  const onlyPrints = /\bprints?\b(?!\()/i.test(stub) && !/\breturn|-> *(?!None)\w/i.test(stub);
  if (onlyPrints || /^(?:print|console\.log)\(/.test(call.source)) return { prints };
  const shown = withoutComment(output.trim());
  const value = isValue(shown) ? spell(tokensOf(shown), setting.language) : null;
  if (value?.free.length === 0) return { expected: value.source };
  // An object is known here only by how Python shows it.
  const isObject = setting.language === "python" && (value !== null || /^<.*>$/.test(shown));
  if (isObject) return { call: `repr(${call.source})`, expected: JSON.stringify(shown) };
  return /\bprint|\blog/i.test(stub) ? { prints } : null;
}

/** In a bug report a transcript shows what happened, and the words after it what should have. */
function claimsOf(
  text: string,
  exchange: Exchange,
  outcome: Claim["outcome"],
  setting: Setting,
): Claim[] {
  const { start, end } = exchange;
  const lead = leadOf(text, start);
  if (!setting.reportsBug || /\b(?:should|expect\w*|want\w*)\b/i.test(lead)) {
    return [{ meaning: "wanted", outcome, end }];
  }
  const remark = /(?:#|\/\/).*$/.exec(exchange.output)?.[0].length ?? 0;
  const after = end - remark + (/^[\s`]*(?=\n)/.exec(text.slice(end, end + 20))?.[0].length ?? 0);
  const claims = readClaims(text, remark > 0 ? end - remark : after, "", setting);
  const wanted = claims === "doubtful" ? [] : claims.filter(({ meaning }) => meaning === "wanted");
  return [{ meaning: "observed", outcome, end }, ...wanted];
}
