import { notationPhrases } from "../../compiled/syntax/phrases.ts";
import { defineSyntax, PLAIN_SPELLING, type Syntax } from "../../syntax.ts";
import { headerOf, outline, pieces, tree } from "./definitions.ts";
import { failures } from "./failures.ts";
import { c } from "./profile.ts";

/** In a function that reads input, an assertion is part of the program. */
const OPENING = String.raw`\s*\{(?![^]*\b(?:scanf|cin|getchar|fgets|getline|fread)\b)`;
const MAIN = String.raw`\bmain\s*\([^()]*\)${OPENING}`;
const ASSERT = String.raw`[^]*\bassert\s*\(`;
const CHECK = String.raw`(?:run_?)?(?:[Tt]est|check)\w*`;
/** A `main` or a test that asserts, or a `main` that calls functions which do. */
const TEST_FUNCTION = new RegExp(
  [
    MAIN + ASSERT,
    String.raw`\bvoid\s+${CHECK}\s*\((?:void)?\)${OPENING}${ASSERT}`,
    String.raw`^(?:\w+\s+|(?=${ASSERT})[^]*)${MAIN}(?:[^]*[;}])?\s*${CHECK}\(`,
  ].join("|"),
);

/** What C and C++ share. */
export const family = {
  tree,
  outline,
  pieces,
  heading: /^#include/m,
  testFunction: TEST_FUNCTION,
  roleOf(code) {
    const names = outline(code).flatMap((each) => each.names);
    // A `main` by itself that asserts is there to test other code.
    const isDriver = names.every((name) => /^(?:main$|[Tt]est)/.test(name));
    return isDriver && TEST_FUNCTION.test(code) ? "tests" : undefined;
  },
  notation: { headerOf, preamble: /^(?:#\s*include|using namespace|return)\b/ },
  compiler: { complaint: /\.(?:c|cc|cpp|cxx|h|hpp):\d+:\d+: (?:fatal )?error:/ },
  spelling: { ...PLAIN_SPELLING, constructs: "", hasSpread: false },
} satisfies Partial<Syntax>;

export default defineSyntax(c, {
  ...family,
  failures,
  spelling: { ...family.spelling, declares: "__auto_type " },
  phrases: {
    name: c.title,
    file: "It has its #include lines and uses only the standard library. An array comes with its length, as the next parameter.",
    ...notationPhrases("assertEqual", ""),
    tests:
      "Write each on one line as `assertEqual(call, expected);`, with no test function around them. Write an array as `(int[]){1, 2}`. Strings are compared by their text. Pass nothing for which the behaviour is undefined. Where you are unsure of the result, write the call alone.",
  },
});
