import type { Cell } from "../../core/record/evidence.ts";
import type { Symptom } from "../../core/record/intake.ts";

type NamedError = NonNullable<Symptom["error"]>;

const QUOTED = /'[^']*'|"[^"]*"/g;
/** In these a quoted word names a piece of the program, where in others it is data. */
const QUOTES_NAMES = /^(Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound)Error$/;
const BROKEN_SET_UP =
  /^(Syntax|Compile|Indentation|Tab|Import|ModuleNotFound|EOF)Error$|^Error Cannot find (module|package)/;
/** React's way of failing when a hook is called with nothing being rendered. */
const UNRENDERED_HOOK = /^Cannot read properties of null \(reading 'use[A-Z]|^Invalid hook call/;
export const CIRCULAR = /circular|cyclic|import cycle|before initialization/i;

/** A failure as the comparison with a symptom needs it. */
export interface Failure {
  cell: Cell;
  /** The exception's own type and those that it inherits from. */
  types: string[];
  /** The exception came from the user's code, and not from the attempt. */
  isOwn: boolean;
}

export function isAssertion({ type, message }: NamedError): boolean {
  return /Assert/.test(type) || message.startsWith("expect(");
}

export function showsSymptom({ cell, types, isOwn }: Failure, symptom: Symptom): boolean {
  const { status, behaviour } = cell;
  const { error } = symptom;
  if (status === "timeout") return symptom.hangs;
  if (status === "wrong") {
    if (!error) return !symptom.hangs;
    // A test that ran the code in another process can only quote its error.
    const quoted = behaviour.exception?.message.includes(`\n${error.type}: ${error.message}`);
    return isAssertion(error) || quoted === true;
  }
  if (status !== "crash" || !isOwn || !behaviour.exception) return false;

  const { type, message } = behaviour.exception;
  if (error) {
    if (type === "MemoryLimit") return /memory/i.test(`${error.type} ${error.message}`);
    return types.includes(error.type.replace(/.*\./, "")) && isCompatible(error, message);
  }
  // A loop that never ends may fill the memory or the output before its time is up.
  if (symptom.hangs) return /^(Memory|Output)Limit$/.test(type);
  if (CIRCULAR.test(symptom.text) && CIRCULAR.test(message)) return true;
  if (UNRENDERED_HOOK.test(message)) return false;
  return !BROKEN_SET_UP.test(type) && !BROKEN_SET_UP.test(`${type} ${message}`);
}

/** The same complaint, perhaps about other data, or in another version's words. */
export function isCompatible(reported: NamedError, message: string): boolean {
  // Which name a cycle trips over depends on where it is entered.
  if (CIRCULAR.test(reported.message) && CIRCULAR.test(message)) return true;
  const [ours, theirs] = [reported.message, message].map((text) => new Set(text.match(QUOTED)));
  const namesDiffer = ours?.size && theirs?.size && ours.isDisjointFrom(theirs);
  if (namesDiffer && QUOTES_NAMES.test(reported.type)) return false;

  const wordsOf = (text: string): Set<string> =>
    new Set(
      text
        .replace(QUOTED, "")
        .toLowerCase()
        .match(/\p{L}{2,}/gu),
    );
  const [wanted, found] = [wordsOf(reported.message), wordsOf(message)];
  return 2 * wanted.intersection(found).size >= Math.min(wanted.size, found.size);
}
