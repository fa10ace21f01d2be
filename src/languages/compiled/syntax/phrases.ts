import type { Phrases } from "../../syntax.ts";

/** How a tester is asked for the jury's notation. `equal` is the name of its assertion. */
export function notationPhrases(equal: string, more: string): Pick<Phrases, "tests" | "opening"> {
  return {
    tests: `Write each on one line as \`${equal}(call, expected)\`, or as \`assertFails(call)\` where it must fail, with no test function around them. ${more} Where you are unsure of the result, write the call alone.`,
    opening: ({ name, shape }) => (name && shape !== "class" ? `${equal}(${name}(` : ""),
  };
}
