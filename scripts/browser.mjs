import { existsSync } from "node:fs";
import { findProgram, SetupError, succeeds } from "./process.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The path of a Chromium that is already on this machine, or undefined. */
export async function findBrowser() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) {
    throw new SetupError(`CHROMIUM_PATH is ${chosen}, which does not exist. Correct or unset it.`);
  }
  const installed = chosen || NAMES.map(findProgram).find(Boolean);
  if (installed) return installed;
  const { chromium } = await import("playwright-core");
  return [MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path));
}

async function installWithApt() {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  process.env.DEBIAN_FRONTEND = "noninteractive";
  await succeeds("apt-get", ["update", "-qq"]);
  await succeeds("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"]);
}

export async function ensureBrowser() {
  if (await findBrowser()) return;
  console.log("Fetching Chromium for the browser tests");
  const downloaded = await succeeds("playwright-core", ["install", "--no-shell", "chromium"]);
  if (!downloaded) await installWithApt();
  if (await findBrowser()) return;
  throw new SetupError(
    'The browser tests need Chromium. Install it ("sudo apt-get install chromium"),\n' +
      "or set CHROMIUM_PATH to a Chrome or Chromium that you have.",
  );
}
