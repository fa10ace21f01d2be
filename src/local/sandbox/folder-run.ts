// What the backends with no mounts share: the same supervisor, in a temporary folder.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Command, CommandResult } from "../../sandbox/contract.ts";
import { type TemporaryFolder, temporaryFolder } from "../temporary-folder.ts";

/** The places that only a jail can supply, where a path begins with one. */
const PLACE = /(?<=^|[^\w./}*~-]|file:\/\/)\/(?:workspace|tmp|opt\/jury)(?![\w.-])/g;
/** Probes are written into the user's own files, and name these. */
const OWN_FILE = /(?<![\w.-])\/(?:workspace\/\.jury\/|tmp\/jury-)/g;

/** A folder that stands for a jail's root. */
export async function runFolder(): Promise<TemporaryFolder> {
  const folder = await temporaryFolder("jury-run-");
  await Promise.all(["workspace", "tmp"].map((name) => mkdir(join(folder.path, name))));
  return folder;
}

/** An install step or a project's suite, whose command line and files under .jury/ are our own scripts. */
export function isScripted({ installs, files }: Command): boolean {
  return installs !== undefined || Object.keys(files).some((path) => path.startsWith(".jury/"));
}

/** The command with the jail's places moved into the folder. The user's code and tests stay as they are. */
export function movedInto(folder: string, command: Command): Command {
  const moved = (text: string, places = PLACE): string =>
    text.replace(places, (place) => folder + place);
  const own = new Set(Object.values(command.environment ?? {}).flat());
  const movedPart = (part: string): string =>
    own.values().some((path) => `${part}/`.startsWith(`${path}/`)) ? part : moved(part);
  const variables = Object.entries({ HOME: "/tmp", TMPDIR: "/tmp", ...command.env });
  const env = Object.fromEntries(
    variables.map(([name, value]) => [name, value.split(":").map(movedPart).join(":")]),
  );
  if (!isScripted(command)) return { ...command, env };

  const files = Object.entries(command.files).map(
    ([path, text]) => [path, moved(text, path.startsWith(".jury/") ? PLACE : OWN_FILE)] as const,
  );
  const argv = command.argv.map((word) => moved(word));
  return { ...command, env, argv, files: Object.fromEntries(files) };
}

/** A path in a message or a value then reads as it does in a jail, and the same in every run. */
export function movedBack(folder: string, result: CommandResult): CommandResult {
  return JSON.parse(JSON.stringify(result).replaceAll(folder, "")) as CommandResult;
}
