import type { Symptom } from "../../core/record/intake.ts";
import { type Meaning, meaningOf, namesOfType, NARROW_TYPE, OF_ANY_TYPE } from "./meanings.ts";
import { complaintIn, namesIn, valueTypesIn, wordingOf } from "./quoted.ts";
import type { Placing } from "./reported-place.ts";

export type NamedError = NonNullable<Symptom["error"]>;

/** An error that a run raised. */
export interface Raised {
  /** Its own type, then those that it inherits from. */
  types: string[];
  message: string;
  /** The line that raised it, where that is known. */
  line: string;
  /** That line is a `raise` or `throw` of the code's own. */
  deliberate: boolean;
  placing: Placing;
}

/** In these a quoted word names a piece of the program, where in others it is data. */
const QUOTES_NAMES =
  /^(Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|Reference)Error$|^NullPointerException$/;
/** Where these surface depends on the depth of the stack, or on where the cycle was entered. */
const ANYWHERE: (Meaning | undefined)[] = ["recursion", "import cycle"];

/** How an error differs from the reported one, as a sentence. Nothing if it is the same error. */
export function differenceFrom(reported: NamedError, raised: Raised): string | undefined {
  const type = reported.type.replace(/.*\./, "");
  const [theirs, ours] = [complaintIn(reported.message), complaintIn(raised.message)];
  const meaning = meaningOf(ours);
  const meansTheSame = meaning !== undefined && meaning === meaningOf(theirs);
  const hasType = namesOfType(type).some((name) => raised.types.includes(name));
  if (!hasType && !(meansTheSame && OF_ANY_TYPE.includes(meaning))) {
    return `The report names ${type}, and this is ${raised.types[0]}.`;
  }
  if (ANYWHERE.includes(meaning) && (meansTheSame || theirs === "")) return undefined;
  if (typeof raised.placing === "object") {
    const here = raised.line ? `at \`${raised.line}\`` : "elsewhere";
    return `The report's ${type} is raised at ${raised.placing.elsewhere}, and this one ${here}.`;
  }
  if (theirs === "" || theirs === ours) return undefined;

  const saying = `The report's ${type} says ${JSON.stringify(theirs)}`;
  if (quotesOtherThings(type, theirs, ours, raised)) {
    return `${saying}, and this one is about another name or value.`;
  }
  if (meansTheSame || NARROW_TYPE.test(type) || isWordedAlike(theirs, ours, raised))
    return undefined;
  // A known meaning has this sandbox's wording listed, so one that is not matched is another error.
  if (meaningOf(theirs) && !raised.deliberate) return `${saying}, which is a different error.`;
  const sharesName = namesIn(theirs).some((name) => namesIn(ours).includes(name));
  if (raised.placing === "same line" || (sharesName && !raised.deliberate)) return undefined;
  return `${saying}, and no line or name in the report shows this one to be the same.`;
}

/** Other data may meet the same bug. A name or a value that the failing line spells out cannot vary. */
function quotesOtherThings(type: string, theirs: string, ours: string, { line }: Raised): boolean {
  const isAboutNames = QUOTES_NAMES.test(type);
  const [theirTypes, ourTypes] = [new Set(valueTypesIn(theirs)), new Set(valueTypesIn(ours))];
  if (
    (isAboutNames || type === "IndexError") &&
    !theirTypes.isSubsetOf(ourTypes) &&
    !ourTypes.isSubsetOf(theirTypes)
  )
    return true;

  const [theirNames, ourNames] = [[...namesIn(theirs), ...readFrom(theirs, line)], namesIn(ours)];
  if (theirNames.length === 0 || ourNames.length === 0) return false;
  if (theirNames.some((name) => ourNames.includes(name))) return false;
  if (isAboutNames && line === "") return true;
  const spelled = isAboutNames ? (line.match(/[\w$]+/g) ?? []) : namesIn(line.replaceAll("()", ""));
  return [...theirNames, ...ourNames].some((name) => spelled.includes(name));
}

/** Firefox names the object that is missing, where Node names the property that was read from it. */
function readFrom(message: string, line: string): string[] {
  const [, object] = /^(\S+) is (?:undefined|null)$/.exec(message) ?? [];
  return object
    ? line
        .split(object)
        .slice(1)
        .flatMap((rest) => /^\W+([\w$]+)/.exec(rest)?.[1] ?? [])
    : [];
}

/** A report may be cut short. The code's own message is the text of its `raise`, around any data. */
function isWordedAlike(theirs: string, ours: string, { deliberate, line }: Raised): boolean {
  const [first, second] = [wordingOf(theirs), wordingOf(ours)];
  if (first === second) return true;
  if (first && second && (first.includes(second) || second.includes(first))) return true;
  const texts = [...line.matchAll(/(["'`])(.*?)\1/g)].flatMap(([, , text = ""]) =>
    text.split(/\$?\{.*?\}|%\w/),
  );
  const pieces = texts.filter((text) => /\p{L}/u.test(text) && ours.includes(text));
  return deliberate && pieces.length > 0 && pieces.every((text) => theirs.includes(text));
}
