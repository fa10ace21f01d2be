import { expect, it } from "vitest";
import { restoreSecrets } from "../../../src/projects/restore-secrets.ts";

const original =
  'def live():\n    key = "one"\n    return 1\ndef staging():\n    key = "two"\n    return 2\n';
const blanked = original.replace(/one|two/g, "[secret removed]");

it.for([
  ["edits another line", (text: string) => text.replace("return 2", "return 3")],
  ["adds lines above", (text: string) => `import os\n\n${text}`],
  [
    "deletes the first of two equal lines",
    (text: string) => text.slice(text.indexOf("def staging")),
  ],
  ["indents both", (text: string) => text.replaceAll("    key", "    if x:\n        key")],
  ["replaces one", (text: string) => text.replace(/key = .*/, 'key = os.environ["KEY"]')],
] as const)("gives each secret back when a proposal %s", ([, edit]) => {
  expect(restoreSecrets(original, blanked, edit(blanked))).toBe(edit(original));
});
