import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";

export const DEFAULT_DATA = envPaths("code-jury", { suffix: "" }).data;
export const DEFAULT_PORT = 8787;

export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

export function dataOption(defaultData = DEFAULT_DATA): Option {
  return new Option("--data <folder>", "where cases are kept")
    .argParser((text) => resolve(notEmpty(text)))
    .default(defaultData);
}

export function modelOption(): Option {
  return new Option("--model <provider:model>", "in place of JURY_MODEL (default: embedded)");
}
