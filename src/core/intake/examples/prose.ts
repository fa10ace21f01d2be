import type { Example } from "../../record/intake.ts";
import { isBuiltIn } from "../standard-library.ts";
import { type Claim, readClaims } from "./claims.ts";
import { type Finding, leadOf, MAX_EXAMPLES, type Setting, wordsOf } from "./reading.ts";
import { Session } from "./session.ts";
import { spell, type Spelled } from "./spelling.ts";
import { matchAt, NAME, type Phrase, readChain, readValue } from "./tokens.ts";

const START = `(?<![\\p{L}\\p{M}\\p{N}_$.])(?:await )?(?:new )?(${NAME})(?=[.([]| ?=)`;
const ASSIGNMENT = new RegExp(`${NAME} ?= ?(?![=>])`, "uy");
const PRINTING = /(?:print|console\.log)\(/y;
const IN_CODE =
  /\b(?:def|function|class|return|elif|while|not|if|unless)\s+\(?$|[-+*/%<] ?$|\S [-+*/%<>] $/;
const BULLET = /(?:^|:)\s*(?:[-*+]|\/\/|\/?\*+|>>>|\*\*.*\*\*)\s*$/;
/** What may stand between two steps on one object. Other words may describe a step of their own. */
const GLUE =
  /^(?:[^\p{L}]|\b(?:then|and|now|after|afterwards|next|again|so|calling|call|const|let|var|python|js|ts|finally|but)\b)*$/iu;

interface Reader {
  text: string;
  setting: Setting;
  defined: Set<string>;
  session: Session;
  /** Where the last statement of the session ended. */
  stepEnd: number;
}

/** Examples that spell out a call: "f(2) gives 4", `print(f(2))  # 4`, "s = Stack(); s.pop() raises". */
export function readProse(text: string, setting: Setting, defined: Set<string>): Finding[] {
  const session = new Session(setting.language, defined);
  const reader: Reader = { text, setting, defined, session, stepEnd: 0 };
  const findings: Finding[] = [];
  const starts = new RegExp(START, "gu");
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const name = match[1] ?? "";
    const finding =
      readAssignment(reader, match.index, name) ?? readCall(reader, match.index, name);
    if (!finding) continue;
    starts.lastIndex = Math.max(starts.lastIndex, finding.end);
    if (finding.examples.length > 0 || finding.doubtful) findings.push(finding);
    if (findings.length > MAX_EXAMPLES) break;
  }
  return findings;
}

function readAssignment(reader: Reader, start: number, name: string): Finding | null {
  const { text, setting, session } = reader;
  const head = matchAt(ASSIGNMENT, text, start);
  const value = head && readValue(text, start + head[0].length);
  const spelled = value && spell(value.tokens, setting.language);
  if (!value || !spelled || reader.defined.has(name)) return null;
  const isWhole = !/^ ?[-+*/%]\s?[\w(]/.test(text.slice(value.end, value.end + 4));
  if (!isWhole) return null;
  followStep(reader, start);
  session.assign(name, spelled);
  reader.stepEnd = value.end;
  return { start, end: value.end, examples: [] };
}

function readCall(reader: Reader, start: number, name: string): Finding | null {
  const { text, setting, session, defined } = reader;
  const printing = matchAt(PRINTING, text, start)?.[0];
  const root = printing ? rootAt(text, start + printing.length) : name;
  const isOurs = defined.has(root) || session.has(root);
  if (!isOurs && !printing && (isBuiltIn(root, setting.language) || !setting.entry.name))
    return null;
  const chain = readChain(text, start + (printing?.length ?? 0));
  if (!chain || (!isCall(chain) && !session.has(root))) return null;
  if (printing && text[chain.end] !== ")") return null;
  const lead = leadOf(text, start);
  if (IN_CODE.test(lead) && !BULLET.test(lead)) return { start, end: chain.end, examples: [] };

  const callEnd = chain.end + (printing ? 1 : 0);
  const claims = readClaims(text, callEnd, lead, setting);
  const call = spell(chain.tokens, setting.language);
  const end = claims === "doubtful" ? callEnd : (claims.at(-1)?.end ?? callEnd);
  if (call?.free.some((each) => session.has(each))) {
    followStep(reader, start);
    reader.stepEnd = end;
  }
  if (!call || !session.covers(call)) {
    const isExample = claims !== "doubtful" && claims.length > 0;
    return { start, end, examples: [], doubtful: isExample && hasLiteral(chain) };
  }
  if (claims === "doubtful") {
    const finding = { start, end, examples: [], doubtful: hasLiteral(chain) };
    session.replay(call);
    return finding;
  }
  const prose = wordsOf(text, start, end);
  const examples = claims.map((claim) => exampleOf(session, call, claim, prose));
  if (!claims.some(({ outcome }) => outcome.raises)) session.replay(call);
  // What `print` shows of a value does not say whether it is a string or a number.
  const shows = printing && claims.some(({ outcome }) => outcome.prints !== undefined);
  if (shows) for (const { body } of examples) wrapInPrint(body, printing);
  return { start, end, examples };
}

function exampleOf(session: Session, call: Spelled, claim: Claim, prose: string): Example {
  return { meaning: claim.meaning, body: { ...session.body(call), ...claim.outcome }, prose };
}

function wrapInPrint(body: Example["body"], printing: string): void {
  if (body.form === "call") body.call = `${printing}${body.call})`;
}

/** Gives up on the session's variables when words between two steps may have changed them. */
function followStep({ text, session, stepEnd }: Reader, start: number): void {
  const between = text.slice(Math.max(stepEnd, start - 400), start).replace(/(?:#|\/\/).*/g, "");
  if (!GLUE.test(between)) session.loseTrack();
}

function rootAt(text: string, at: number): string {
  return matchAt(new RegExp(START, "uy"), text, at)?.[1] ?? "";
}

function isCall({ tokens }: Phrase): boolean {
  return tokens.some((token) => token.text === "(");
}

/** `f(n)` is a signature, and `f(n - 1)` a formula: neither was meant as an example. */
function hasLiteral({ tokens }: Phrase): boolean {
  const inside = tokens.slice(tokens.findIndex((token) => token.text === "(") + 1);
  const first = inside.find((token) => token.kind !== "space");
  return first !== undefined && first.kind !== "name" && first.text !== ")" && first.text !== "*";
}
