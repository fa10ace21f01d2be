import { defineProfile, plainAssertion } from "../../profile.ts";

export const go = defineProfile({
  name: "go",
  extensions: ["go"],
  aliases: ["golang"],
  mentions: { plain: "golang", ambiguous: "Go", extension: "go" },
  signs: /^package \w+$|^func [\w(]|^--- FAIL: |^goroutine \d/m,
  grammar: () => "go",
  assertion: plainAssertion("assertEqual", ""),
});
