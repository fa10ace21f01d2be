import { join } from "node:path";
import { Command } from "commander";
import { BadSetting } from "../../config/variables.ts";
import { LaunchError } from "../launch-error.ts";
import { type DeployOptions, deploy } from "./deploy.ts";

const WRANGLER = join(import.meta.dirname, "../../../node_modules/wrangler/bin/wrangler.js");

const command = new Command("npm run deploy --")
  .description("Deploy Code Jury to your Cloudflare account")
  .option("--settings <file>", "the Worker's variables, as NAME=value lines", ".env.deploy")
  .option("--new-key", "replace the operator's first key")
  .option("--no-artifacts", "leave out the git repositories, where the account has no Artifacts")
  .option("--dry-run", "check the settings and the Worker, with no account and no Docker");

try {
  const flags = command.parse().opts<Omit<DeployOptions, "wrangler" | "log">>();
  await deploy({ ...flags, wrangler: [process.execPath, WRANGLER], log: console.log });
} catch (error) {
  if (error instanceof LaunchError || error instanceof BadSetting) command.error(error.message);
  throw error;
}
