import { family } from "../../c/syntax/index.ts";
import { notationPhrases } from "../../compiled/syntax/phrases.ts";
import { defineSyntax } from "../../syntax.ts";
import { cpp } from "./profile.ts";

export default defineSyntax(cpp, {
  ...family,
  spelling: { ...family.spelling, declares: "auto " },
  phrases: {
    name: cpp.title,
    file: "It is C++17, has its #include lines and uses only the standard library.",
    ...notationPhrases(
      "assertEqual",
      "Write a vector as `{1, 2}`. Pass nothing for which the behaviour is undefined.",
    ),
  },
});
