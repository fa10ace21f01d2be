import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, MAIN, start } from "../../support/command.ts";

it("lists the models in the cache, and removes only one that it lists", async () => {
  const cwd = folderWith({
    "models/team/whole/model.gguf": "12345",
    "models/team/begun/source/config.json": "{}",
    "tools/README": "",
  });
  const models = (...args: string[]) =>
    start([process.execPath, MAIN, "models", ...args], { cwd, env: { JURY_CACHE_DIR: cwd } });

  expect((await models()).stdout).toBe("team/begun\t2 B\tpartial\nteam/whole\t5 B\t\n");
  await Promise.all([models("remove", "../tools"), models("remove", "embedded:team/whole")]);
  expect(readdirSync(cwd)).toEqual(["models", "tools"]);
  expect(readdirSync(join(cwd, "models/team"))).toEqual(["begun"]);
});
