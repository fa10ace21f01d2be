import { defineProfile } from "../../profile.ts";

export const c = defineProfile({
  name: "c",
  extensions: ["c", "h"],
  needsSemicolons: true,
  mentions: { ambiguous: "C" },
  signs: /^#include ?[<"]|^\S+\.c:\d+:\d+: /m,
  grammar: () => "c",
});
