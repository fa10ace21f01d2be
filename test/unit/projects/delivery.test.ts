import { expect, it } from "vitest";
import { applyPatch } from "../../../src/core/patch/apply-patch.ts";
import { TreeDraft } from "../../../src/core/patch/tree-draft.ts";
import type { Opening } from "../../../src/core/record/event.ts";
import { blankSecrets } from "../../../src/core/secrets.ts";
import { deliver } from "../../../src/projects/delivery.ts";
import { saveFiles } from "../../../src/projects/save.ts";
import { memoryBucket } from "../../support/memory-bucket.ts";

const SENT = `KEY = "ghp_${"a1B2c3D4e5".repeat(4)}"\nlimit = 1\n`;

it.for([
  { name: "a project", start: SENT, isSnippet: false },
  { name: "a snippet", start: SENT, isSnippet: true },
  {
    name: "a follow-up whose parent moved the lines",
    start: `import os\n${SENT}`,
    isSnippet: false,
  },
])("puts the secrets back for $name", async ({ start, isSnippet }) => {
  const env = memoryBucket();
  const project = await saveFiles(env, "me", { "a.py": SENT });
  const opening = (isSnippet ? { originalsId: project.id } : { project }) as Opening;
  const state = { opening, files: { "a.py": blankSecrets(start) }, formats: {} };
  const wanted = start.replace("limit = 1", "limit = 2");

  const verdict = { files: { "a.py": blankSecrets(wanted) } };
  const { files, patch } = await deliver(env, "me", state, verdict);
  expect(files).toEqual({ "a.py": wanted });
  const draft = new TreeDraft({ files: { "a.py": start }, formats: {} });
  applyPatch(draft, patch);
  expect(draft.change()).toEqual({ files });
});
