import { expect, test } from "vitest";
import { faultIn } from "../../../src/languages/faults.ts";
import { sourceLanguage } from "../../../src/languages/index.ts";

const EXTENSIONS = "c h cpp hpp cs kt scala swift dart php pl rb ex lua r svelte vue".split(" ");

test("a fault can be planted in a project's files, under the name that their language has", () => {
  const without = EXTENSIONS.filter((each) => !faultIn(sourceLanguage(`a.${each}`) ?? ""));
  expect(without).toEqual([]);
});
