/**
 * Errors that versions, runtimes or platforms word differently, each with every wording that we
 * know, this sandbox's among them. A type such as TypeError says too little to tell these apart.
 */
const MEANINGS = {
  recursion:
    /maximum recursion|maximum call stack|too much recursion|stack overflow|overflowed its stack|stack exceeds|out of stack/i,
  "import cycle": /circular|cyclic|import cycle|partially initialized/i,
  "used before it is set":
    /before (assignment|initialization)|not associated with a value|uninitialized variable/i,
  "undefined name": /is not defined|can't find variable/i,
  "member of nothing":
    /propert.* of (undefined|null)|(undefined|null)'? (is not an object|has no properties)|\bis (undefined|null)\b|cannot be destructured|(undefined|null) (reference|to object)|nil pointer/i,
  "not callable": /is not a function|not callable|doesn't support property or method/i,
  "not iterable": /not iterable|non-iterable|not a container or iterable/i,
  "not subscriptable":
    /not subscriptable|unsubscriptable|no attribute '__getitem__'|support indexing/i,
  "not a context manager": /context manager protocol|^__(enter|exit)__$/,
  "assigned to a constant": /assignment to const|read-?only/i,
  "operands of unlike types":
    /unsupported operand|concatenate|can't concat|must be str, not|convert '\w+' object to str/i,
  "unorderable values": /unorderable|not supported between instances/i,
  "index of a wrong type": /indices must be/i,
  "not an integer": /interpreted as an integer|integer.* argument expected/i,
  "number of arguments": /\btakes .*arguments?\b|missing \d+ required/i,
  "too many values": /too many values to unpack/i,
  "too few values": /values? to unpack/i,
  "joined item that is no text": /^sequence item \d/,
  "empty collection": /empty (sequence|array)|iterable argument is empty/i,
  "not in the list": /not in list/i,
  "outside a function's domain": /math domain error|expected a (nonnegative|positive) input/i,
  "text that is no number": /invalid literal for|could not convert string|for input string/i,
  "text that is no JSON":
    /\bJSON(\.parse| parse| object| input| at position)|not valid JSON|^Expecting (value|property|'.' delimiter)/i,
  "invalid date": /invalid (time value|date)/i,
  "pop from nothing": /pop from (an )?empty|pop index/i,
  "index out of range": /index.* out of (range|bounds)/i,
  "slice out of range": /slice bounds out of range|out of range for slice/i,
  "division by zero": /divi\w+ .*by zero|modulo by zero|\/ by zero|division by 0|divisor of zero/i,
  "unwrapped None": /unwrap\(\).* on an? .None/,
  "unwrapped Err": /unwrap\(\).* on an? .Err/,
  "arithmetic overflow": /with overflow/i,
  "missing file": /no such file|cannot find the (file|path)/i,
  "missing command": /command not found|: not found$/i,
  "missing module": /no module named|cannot find (module|package)/i,
} satisfies Record<string, RegExp>;

export type Meaning = keyof typeof MEANINGS;

export function meaningOf(message: string): Meaning | undefined {
  return (Object.keys(MEANINGS) as Meaning[]).find((name) => MEANINGS[name].test(message));
}

/** Each of these has one meaning, whatever its message. */
export const NARROW_TYPE =
  /^(ZeroDivision|UnboundLocal|Recursion|StackOverflow|Key|Name|Unicode\w+|JSONDecode|FileNotFound|Permission|IsADirectory|ModuleNotFound|Memory|EOF)Error$|^StopIteration$|^(?!Runtime|Illegal|IO)\w+Exception$/;

/** Types that were renamed, or that platforms name differently. */
const SAME_TYPES = [
  ["OSError", "IOError", "WindowsError", "EnvironmentError"],
  ["IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException"],
  ["TimeoutError", "timeout"],
  ["PatternError", "error"],
];
/** The type of these depends on the runtime, so that their meaning alone counts. */
export const OF_ANY_TYPE: (Meaning | undefined)[] = [
  "recursion",
  "not a context manager",
  "text that is no JSON",
];

export function namesOfType(type: string): string[] {
  return SAME_TYPES.find((names) => names.includes(type)) ?? [type];
}
