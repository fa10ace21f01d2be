import { expect, it } from "vitest";
import { maskBytes } from "../../../src/core/secrets/mask-data.ts";
import { Masker } from "../../../src/core/secrets/masker.ts";
import { Catalogue } from "../../../src/core/secrets/catalogue.ts";
import { maskedOverlay } from "../../../src/projects/masked-tree.ts";
import { saveFiles } from "../../../src/projects/save.ts";
import { searchableTexts } from "../../../src/projects/searchable-texts.ts";
import { projectStore } from "../../../src/projects/store.ts";
import { projectTools } from "../../../src/jury/project-tools.ts";
import { ALREADY_INSTALLED, type Command } from "../../../src/sandbox/contract.ts";
import { memoryBucket } from "../../support/memory-bucket.ts";

it("keeps a secret in a binary or very large file from every model", async () => {
  const env = memoryBucket();
  const { id: projectId } = await saveFiles(env, "me", {
    "app.db": "\0\0\u0001password=swordfish9\0",
    // The value lies across the end of the first piece.
    "big.log": `${"-".repeat(2 ** 22 - 16)}\npassword=hunter22x\n`,
    "logo.png": "\0\0\u0001",
    "main.py": "",
  });
  const store = projectStore(env, "me");
  const catalogue = new Catalogue();
  for await (const [path, text] of searchableTexts(store, projectId)) catalogue.read(text, path);
  const secrets = catalogue.list();
  expect(secrets.map(({ value }) => value)).toEqual(["swordfish9", "hunter22x"]);

  const workspace = { language: "text", mainFile: "", files: {}, projectId, secrets };
  const masker = new Masker(secrets);
  expect(await maskedOverlay(store, workspace, masker)).toEqual({ "app.db": "", "big.log": "" });
  expect(maskBytes(masker, "app.db", Uint8Array.of(0, 0, 1))).toHaveLength(0);

  const commands: Command[] = [];
  const run = async (command: Command) => {
    commands.push(command);
    return ALREADY_INSTALLED;
  };
  const call = { toolCallId: "call", messages: [], context: undefined };
  const tools = projectTools({ store, sandbox: { run }, workspace });
  expect(await tools.run?.execute?.({ command: "ls" }, call)).toContain("lacks 3 binary");
  expect(commands.at(-1)?.removed).toEqual(["app.db", "big.log", "logo.png"]);
});
