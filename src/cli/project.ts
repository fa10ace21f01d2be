import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { decodeFile } from "../core/patch/file-format.ts";
import { Budget, Preset } from "../core/record/event.ts";
import { Refusal } from "../core/refusal.ts";
import { gitLine } from "./git.ts";

const CONFIG_FILE = "jury.config.json";
const ROOT_FILES = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "go.mod",
  "Cargo.toml",
  "pom.xml",
];

/** Strict, since the file comes with a repository: nothing in it may reach a model or the sandbox. */
export const Config = z
  .strictObject({
    $schema: z.string(),
    testCommand: z.string().trim().min(1).describe("Runs the tests, in the sandbox"),
    ignore: z.array(z.string()).describe("Paths that are never sent, as lines of a .gitignore"),
    preset: Preset.describe("The size of the jury"),
    budget: Budget.partial().strict().describe("The most that one case may spend"),
  })
  .partial()
  .meta({ title: CONFIG_FILE });
export type Config = z.infer<typeof Config>;

export interface LocalProject {
  root: string;
  config: Config;
  /** It has a repository, a manifest or a config file, and is not just the folder that we are in. */
  isMarked: boolean;
}

function readConfig(path: string): Config {
  if (!existsSync(path)) return {};
  try {
    return Config.parse(JSON.parse(decodeFile(readFileSync(path))?.text ?? ""));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    const remedy = "It is plain JSON, and can hold only testCommand, ignore, preset and budget.";
    throw new Refusal("bad_config", `${path} is not valid.\n${cause}\n${remedy}`);
  }
}

/** Outside a repository only the folder itself is looked at, since its parents may be anything. */
export function findProject(from = process.cwd()): LocalProject {
  const start = realpathSync(from);
  const top = gitLine(start, "rev-parse", "--show-toplevel");
  const folders = [start];
  for (let folder = start; top && folder.length > top.length; ) {
    folder = dirname(folder);
    folders.push(folder);
  }
  const nearest = (names: string[]): string | undefined =>
    folders.find((folder) => names.some((name) => existsSync(join(folder, name))));
  const marked = nearest([CONFIG_FILE]) ?? nearest(ROOT_FILES) ?? top;
  const root = marked ?? start;
  return { root, config: readConfig(join(root, CONFIG_FILE)), isMarked: marked !== undefined };
}
