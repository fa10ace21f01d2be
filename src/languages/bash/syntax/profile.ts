import { defineProfile } from "../../profile.ts";

export const bash = defineProfile({
  name: "bash",
  extensions: ["sh", "bash", "zsh"],
  aliases: ["sh"],
  comment: "#",
  isAuxiliary: true,
  tag: /^(bash|sh|shell|zsh)$/,
  mentions: { ambiguous: "[Bb]ash" },
  askedFor: /^(?![^]*(?:python|node\b))[^]*\bshell (?:script|function|one-liner)\b/i,
  signs: /^#!.{0,20}\b(?:ba)?sh\b/,
  grammar: () => "shellscript",
  assertion({ call, expected, prints }) {
    if (prints !== undefined)
      return `assertEqual "$(${call})" '${prints.replaceAll("'", "'\\''")}'`;
    return expected === undefined ? call : `${call}; assertEqual $? ${expected}`;
  },
});
