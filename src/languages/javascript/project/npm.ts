import download from "./npm-download.cjs?raw";
import withManager from "./manager-download.cjs?raw";
import build from "./npm-build.cjs?raw";

const NODE = ["node", "--input-type=commonjs", "-e"];

export const NPM_BUILD = [...NODE, build];

/** Fetches into a folder of the workspace what its package.json asks for, and the named packages. */
export function npmDownload(folder: string, ...packages: string[]): string[] {
  return [...NODE, download, `/workspace/${folder}`, ...packages];
}

/** Runs `fetchManager`, and then has that package manager fetch the project's packages. */
export function managerDownload(kind: string, fetchManager: string[]): string[] {
  return [...NODE, withManager, kind, ...fetchManager];
}
