import type { Failures } from "../../syntax.ts";

/** One bad access shows in many ways, by luck and by tool, so all of them have this type too. */
export const BAD_ACCESS = "invalid-memory-access";

export const SANITIZER_FRAME =
  /^\s*#\d+ +(?:0x\w+ in )?(?<name>[^\s(]+).* (?<path>[^\s:]+):(?<line>\d+)(?::\d+)?$/;
const ASSERTION = /(?<path>[^\s:]+):(?<line>\d+): .*: Assertion `(?<message>.*)' failed/;
const CRASH = /^(?:\S+ ){0,6}?(?:Segmentation fault|Bus error)|\bSIGSEGV\b/;
const HEAP_DAMAGE =
  /^(?:free|malloc|realloc|munmap_chunk)\(\): |^double free or corruption|stack smashing detected/;
const UNDEFINED: [RegExp, string][] = [
  [/^(?:signed integer overflow|negation of|division of)/, "signed-integer-overflow"],
  [/^division by zero/, "division-by-zero"],
  [/null pointer/, "null-pointer"],
  [/out of bounds/, "index-out-of-bounds"],
  [/^shift exponent/, "invalid-shift"],
  [/without returning a value/, "missing-return"],
];

/** What went wrong, by the line that says so: its own kind first, then any wider one. */
export function failureIn(line: string, next = ""): { types: string[]; message: string } | null {
  const [, address, detail = ""] =
    /ERROR: AddressSanitizer: (?:attempting )?([\w-]+)(.*)/.exec(line) ?? [];
  if (address === "ABRT") return null;
  if (address === "FPE" || /^(?:\S+ ){0,6}?Floating point exception/.test(line))
    return { types: ["division-by-zero"], message: "" };
  if (address) {
    const type = detail.includes("not malloc") ? "bad-free" : address;
    return { types: [type, BAD_ACCESS], message: "" };
  }
  const undefinedBehaviour = /^\S+:\d+:\d+: runtime error: (.*)/.exec(line)?.[1];
  if (undefinedBehaviour) {
    const [, type = "undefined-behavior"] =
      UNDEFINED.find(([pattern]) => pattern.test(undefinedBehaviour)) ?? [];
    const isAccess = type === "null-pointer" || type === "index-out-of-bounds";
    return { types: isAccess ? [type, BAD_ACCESS] : [type], message: undefinedBehaviour };
  }
  if (CRASH.test(line) || HEAP_DAMAGE.test(line)) return { types: [BAD_ACCESS], message: "" };
  // The C++ library's own checks, which only the sanitized build has.
  const broken = /: Assertion '(.*)' failed/.exec(line)?.[1];
  if (broken) return { types: ["bad-container-access", BAD_ACCESS], message: `${broken} is false` };
  const failed = ASSERTION.exec(line)?.groups?.message;
  if (failed) return { types: ["AssertionError"], message: failed };
  const thrown = /^terminate called after throwing an instance of '(?:\w+::)*(.*)'/.exec(line)?.[1];
  return thrown ? { types: [thrown], message: /what\(\): +(.*)/.exec(next)?.[1] ?? "" } : null;
}

export const failures: Failures = {
  diagnostic: new RegExp(
    String.raw`^\S+\.(?:c|cc|cpp|cxx|h|hpp):\d+:\d+: (?:(?:fatal|runtime) )?error: |^==\d+==ERROR: |^terminate called |${CRASH.source.split("|\\bSIG")[0]}|${HEAP_DAMAGE.source}|^Floating point exception|^\S+: \S+:\d+: .*: Assertion \x60`,
  ),
  evidence: /^\s*#\d+ +0x[\da-f]+ in |^Program received signal /,
  framing:
    /^(?:==\d+==|(?:READ|WRITE) of size |0x[\da-f]+ is located |(?:freed|(?:previously )?allocated) by thread |SUMMARY: \w+Sanitizer|AddressSanitizer:|Aborted\b|\s*what\(\): |\S+: In (?:member )?function )/,
  frames: [SANITIZER_FRAME, /^(?<path>\S+):(?<line>\d+):\d+: runtime error: /, ASSERTION],
  library: /^\/usr\/(?:include|lib)\/|libsanitizer|^\.\.\/(?:sysdeps|csu)\//,
  errorIn(line, next) {
    const { types = [], message = "" } = failureIn(line, next) ?? {};
    const type = types.at(-1);
    return type ? { type, message: types.length > 1 ? "" : message } : null;
  },
};
