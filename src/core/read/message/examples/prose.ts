import { syntaxOf } from "../../../../languages/syntaxes.ts";
import type { Example } from "../../../record/intake.ts";
import { matchAt } from "../../../source/match-at.ts";
import { readClaims } from "./claims.ts";
import { readLink } from "./link.ts";
import { type ExamplesFound, leadOf, MAX_EXAMPLES, type Setting, wordsOf } from "./reading.ts";
import { Session } from "./session.ts";
import { spell, type Spelled } from "./spelling.ts";
import { NAME, type Phrase, readChain, readValue, skip } from "./tokens.ts";

const START = `(?<![\\p{L}\\p{M}\\p{N}_$.])(?:await )?(?:new )?(${NAME})(?=[.([]| ?=)`;
const ASSIGNMENT = new RegExp(`${NAME} ?= ?(?![=>])`, "uy");
const PRINTING = /(?:print|console\.log)\(/y;
const NEXT_CALL = new RegExp(`\`?(?:,? and|,) \`?(?=${NAME}\\()`, "uy");
const IN_CODE =
  /\b(?:def|function|class|return|elif|while|not|if|unless)\s+\(?$|[-+*/%<] ?$|\S [-+*/%<>] $/;
const BULLET = /(?:^|:)\s*(?:[-*+]|\/\/|\/?\*+|(?:> ?)+|\*\*.*\*\*)\s*$/;
/** What may stand between two steps on one object. Other words may describe a step of their own. */
const GLUE =
  /^(?:[^\p{L}]|\b(?:then|and|now|after|afterwards|next|again|so|calling|call|const|let|var|python|js|ts|finally|but)\b)*$/iu;

interface Mention {
  chain: Phrase;
  call: Spelled | null;
  printing: string;
  end: number;
}

interface Reader {
  text: string;
  setting: Setting;
  defined: Set<string>;
  session: Session;
  /** Where the last statement of the session ended. */
  stepEnd: number;
}

/** Examples that spell out a call: "f(2) gives 4", `print(f(2))  # 4`, "s = Stack(); s.pop() raises". */
export function readProse(text: string, setting: Setting, defined: Set<string>): ExamplesFound[] {
  const session = new Session(setting.language, defined, setting.entry.stub ?? setting.source);
  const reader: Reader = { text, setting, defined, session, stepEnd: 0 };
  const findings: ExamplesFound[] = [];
  const starts = new RegExp(START, "gu");
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const name = match[1] ?? "";
    const finding = readAssignment(reader, match.index, name) ?? readCall(reader, match.index);
    if (!finding) continue;
    starts.lastIndex = Math.max(starts.lastIndex, finding.end);
    if (finding.examples.length > 0 || finding.doubtful) findings.push(finding);
    if (findings.length > MAX_EXAMPLES) break;
  }
  return findings;
}

function readAssignment(reader: Reader, start: number, name: string): ExamplesFound | null {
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

function readCall(reader: Reader, start: number): ExamplesFound | null {
  const { text, setting, session } = reader;
  const mention = mentionAt(reader, start);
  if (!mention) return null;
  const { chain, call, end: callEnd } = mention;
  const lead = leadOf(text, start);
  if (IN_CODE.test(lead) && !BULLET.test(lead)) return { start, end: callEnd, examples: [] };

  const claims = readClaims(text, sharedLink(text, callEnd), lead, setting);
  const last = claims === "doubtful" ? undefined : claims.at(-1);
  // The next call of "f(1) and f(2) both give 3" is still to be read.
  const end = last && !matchAt(NEXT_CALL, text, callEnd) ? last.end : callEnd;
  if (call?.free.some((name) => session.has(name))) {
    followStep(reader, start);
    reader.stepEnd = end;
  }
  if (!call || !session.covers(call)) {
    return { start, end, examples: [], doubtful: last !== undefined && hasLiteral(chain) };
  }
  if (claims === "doubtful") {
    session.replay(call);
    return { start, end, examples: [], doubtful: hasLiteral(chain) };
  }
  const prose = wordsOf(text, start, last?.end ?? end);
  const examples = claims.map(({ meaning, outcome, uses }): Example => {
    const isShown = mention.printing !== "" && outcome.prints !== undefined;
    const source = isShown ? `${mention.printing}${call.source})` : call.source;
    return { meaning, body: { ...session.body({ ...call, source }, uses), ...outcome }, prose };
  });
  if (!claims.some(({ outcome }) => outcome.raises)) session.replay(call);
  return { start, end, examples };
}

/** A call, or a look at a variable, without the `print(` around it. */
function mentionAt({ text, setting, session, defined }: Reader, start: number): Mention | null {
  const printing = matchAt(PRINTING, text, start)?.[0] ?? "";
  const chain = readChain(text, start + printing.length);
  if (!chain || (printing && text[chain.end] !== ")")) return null;
  const isOurs = (name: string): boolean => defined.has(name) || session.has(name);
  const names = chain.tokens.filter(
    ({ kind, text: word }) => kind === "name" && !/^(?:await|new)$/.test(word),
  );
  const root = names[0]?.text ?? "";
  if (!isCall(chain) && !session.has(root)) return null;
  // `len(f(2))` is about the user's code, and `round(2.5)` is not.
  const isForeign = !isOurs(root) && syntaxOf(setting.language).spelling.builtIns.has(root);
  if (isForeign && !names.some((token) => defined.has(token.text))) return null;
  const end = chain.end + (printing ? 1 : 0);
  return { chain, call: spell(chain.tokens, setting.language), printing, end };
}

/** Where the words about a call begin: after the last call of "f(1) and f(2) both give 3". */
function sharedLink(text: string, callEnd: number): number {
  let end = callEnd;
  for (let count = 0; count < 8 && matchAt(NEXT_CALL, text, end); count++) {
    end = readChain(text, skip(NEXT_CALL, text, end))?.end ?? end;
  }
  return readLink(text, end).roles.has("shares") ? end : callEnd;
}

/** Gives up on the session's variables when words between two steps may have changed them. */
function followStep({ text, session, stepEnd }: Reader, start: number): void {
  const between = text.slice(Math.max(stepEnd, start - 400), start).replace(/(?:#|\/\/).*/g, "");
  if (!GLUE.test(between)) session.loseTrack();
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
