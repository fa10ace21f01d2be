import type { Diagnosis } from "../../core/record/check.ts";
import type { Cell } from "../../core/record/evidence.ts";

interface Pattern {
  /** Tried on `Type: message`. */
  matches: RegExp;
  pattern: string;
  causes: string[];
}

const PATTERNS: Pattern[] = [
  {
    matches: /^CompileError/,
    pattern: "Source that does not compile",
    causes: ["The compiler's first message names the place. Later ones may follow from it."],
  },
  {
    matches: /^Timeout:/,
    pattern: "Endless loop or runaway work",
    causes: [
      "A loop's condition does not change on some path.",
      "The work grows exponentially with the input.",
      "The code waits for something that never happens.",
    ],
  },
  {
    matches: /^RecursionError|Maximum call stack/,
    pattern: "Unbounded recursion",
    causes: [
      "A base case is missing or stepped over.",
      "The recursive call gets no smaller input.",
    ],
  },
  {
    matches: /^Memory|^OutputLimit/,
    pattern: "Unbounded growth",
    causes: [
      "A loop keeps adding and never ends.",
      "The whole result is built where a part would do.",
    ],
  },
  {
    matches: /NoneType|of (undefined|null)|(undefined|null) is not|nil pointer/,
    pattern: "Missing value",
    causes: [
      "A function returns nothing on some path.",
      "A look-up found nothing, and its result is used unchecked.",
      "A value is used before it is set or awaited.",
    ],
  },
  {
    matches: /^IndexError|out of range|empty (sequence|array|list)/,
    pattern: "Index out of range",
    causes: ["A bound is off by one.", "The collection is empty, or shrinks during the loop."],
  },
  {
    matches: /^KeyError/,
    pattern: "Missing key",
    causes: [
      "The key is read before it is first set.",
      "The key differs in case, spelling or type.",
    ],
  },
  {
    matches: /^ZeroDivisionError|divi\w+ by zero/i,
    pattern: "Division by zero",
    causes: ["The divisor is the size of an empty collection.", "A zero argument is not handled."],
  },
  {
    matches: /^(Import|ModuleNotFound)Error|Cannot find (module|package)/,
    pattern: "Failed import",
    causes: ["The module is misnamed or not installed.", "Two modules import each other."],
  },
  {
    matches: /^(Name|UnboundLocal|Reference)Error/,
    pattern: "Undefined name",
    causes: [
      "The name is misspelt or never imported.",
      "It is set on only some paths, or in another scope.",
    ],
  },
  {
    matches: /^AttributeError|is not a function|is not callable/,
    pattern: "Missing member",
    causes: [
      "The value has another type than the code expects.",
      "The name is misspelt or shadowed.",
    ],
  },
  {
    matches: /changed size during|^ConcurrentModification/,
    pattern: "Collection changed during iteration",
    causes: ["The loop adds or removes items of the collection that it walks."],
  },
  {
    matches: /^(Value|JSONDecode|Unicode\w+|Range)Error|JSON/,
    pattern: "Unexpected value",
    causes: [
      "Input is converted without being checked.",
      "The input is empty or in another format.",
    ],
  },
  {
    matches: /^(Syntax|Indentation|Tab)Error/,
    pattern: "Source that does not parse",
    causes: [
      "A bracket, quote or colon is missing on or before the line.",
      "The indentation is uneven.",
    ],
  },
  {
    matches: /^TypeError/,
    pattern: "Mismatched types",
    causes: [
      "Text is used where a number is needed, or the reverse.",
      "A call's arguments do not fit.",
    ],
  },
  {
    matches: /^(FileNotFound|Permission)Error|ENOENT|EACCES/,
    pattern: "File not available",
    causes: ["The path is relative to another folder.", "The file was not given with the code."],
  },
  {
    matches: /^WrongResult|^\w*Assert/,
    pattern: "Wrong result",
    causes: [
      "A comparison or a bound is slightly off.",
      "An edge case is not handled.",
      "State is shared between calls.",
    ],
  },
];

const UNKNOWN = {
  pattern: "Unhandled error",
  causes: ["The failing line meets a case that its callers do not prevent or handle."],
};

/** Describes the failure in a cell that shows the bug. */
export function diagnose({ status, behaviour }: Cell): Diagnosis {
  const { exception, value, output } = behaviour;
  const withoutException =
    status === "timeout"
      ? { type: "Timeout", message: "The code did not finish in time." }
      : { type: "WrongResult", message: `The code gave ${value ?? output ?? "nothing"}` };
  const { type, message } = exception ?? withoutException;
  const { pattern, causes } =
    PATTERNS.find(({ matches }) => matches.test(`${type}: ${message}`)) ?? UNKNOWN;
  return { error: { type, message }, frame: exception?.frames.at(-1) ?? null, pattern, causes };
}
