import { expect, it } from "vitest";
import { readGitAddress } from "../../../src/projects/sources/git.ts";

it.for([
  ["git@git.example:team/calc.git", "https://git.example/team/calc.git", undefined],
  ["ssh://git@git.example:22/team/calc.git", "https://git.example/team/calc.git", undefined],
  [" git.example/team/calc/ ", "https://git.example/team/calc", undefined],
  ["git+https://git.example/team/calc?tab=readme", "https://git.example/team/calc", undefined],
  ["https://git.example/team/calc/tree/fix/sum", "https://git.example/team/calc", "fix/sum"],
  ["https://git.example/a/b/calc/-/tree/v2", "https://git.example/a/b/calc", "v2"],
])("reads %s", ([written = "", href, ref]) => {
  const address = readGitAddress(written, undefined);
  expect([address.url.href, address.ref, address.name]).toEqual([href, ref, "calc"]);
});
