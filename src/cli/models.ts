import { globSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { ModelStatus } from "../core/api/model-status.ts";
import { size } from "../core/present/quantities.ts";
import { Refusal } from "../core/refusal.ts";
import { loadingFault } from "../local/model/faults.ts";
import { downloadSettings } from "../local/model/download-settings.ts";
import { openTerminal } from "../local/terminal.ts";
import type { Globals } from "./connect.ts";
import { print, printJson, printTable, say } from "./screen.ts";

const settings = downloadSettings(process.env, new AbortController().signal);

/** A repository's folder, or a file that was converted from a local one. */
function stored(): { name: string; path: string; bytes: number; complete: boolean }[] {
  const names = globSync("*/*", { cwd: settings.cacheDir }).filter(
    (name) => !name.endsWith(".lock"),
  );
  return names
    .toSorted()
    .map((name) => {
      const path = join(settings.cacheDir, name);
      const files = [path, ...globSync("**/*", { cwd: path }).map((file) => join(path, file))];
      const bytes = files.reduce((sum, file) => sum + bytesOf(file), 0);
      return { name, path, bytes, complete: files.some((file) => file.endsWith(".gguf")) };
    })
    .filter(({ bytes }) => bytes > 0);
}

/** A download or another command may take a file away once it is listed. */
function bytesOf(path: string): number {
  const found = statSync(path, { throwIfNoEntry: false });
  return found?.isFile() ? found.size : 0;
}

function withoutProvider(name: string): string {
  return name.replace(/^embedded(:|$)/, "");
}

function list({ json }: Globals): void {
  const models = stored();
  if (json) return printJson({ folder: settings.cacheDir, models });
  if (models.length === 0)
    return say(`${settings.cacheDir} has no model. Run \`jury models download\`.`);
  printTable(
    models.map(({ name, bytes, complete }) => [name, size(bytes), complete ? "" : "partial"]),
  );
}

async function download(name: string, { json, quiet }: Globals): Promise<void> {
  const { obtainModel } = await import("../local/model/obtain.ts");
  const { onProgress } = openTerminal(process.stderr);
  let status: ModelStatus = { id: name, name, ready: false, phase: "downloading", small: true };
  const path = await obtainModel(withoutProvider(name), {
    ...settings,
    report(news) {
      status = { ...status, ...news };
      if (news.phase && !quiet) onProgress(status);
    },
  }).catch((error: unknown) => {
    const { code, message, remedy } = loadingFault(error, settings.cacheDir);
    throw new Refusal(code, `${message} ${remedy}`);
  });
  if (!quiet && status.progress && process.stderr.isTTY) say("");
  if (json) printJson({ path });
  else print(path);
}

function remove(name: string): void {
  const model = stored().find((each) => each.name === withoutProvider(name));
  if (!model)
    throw new Refusal("no_model", `No model is named ${name}. \`jury models\` lists them.`);
  rmSync(model.path, { recursive: true });
  say(`Removed ${model.name}, which frees ${size(model.bytes)}.`);
}

export function addModelCommands(program: Command): void {
  const flags = (): Globals => program.opts<Globals>();
  const models = program.command("models").description("List, download or remove embedded models");
  models
    .command("list", { isDefault: true })
    .description("List the models on this computer")
    .action(() => list(flags()));
  models
    .command("download [name]")
    .description("Fetch a Hugging Face repository's model, or the default one")
    .action((name?: string) => download(name ?? flags().model ?? "", flags()));
  models.command("remove <name>").description("Delete one").action(remove);
}
