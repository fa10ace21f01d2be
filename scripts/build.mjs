import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { putOnPath, ROOT, run } from "./process.mjs";

const PACKAGE_INPUTS = ["package-lock.json"];
const BUILD_INPUTS = [
  ...PACKAGE_INPUTS,
  "wrangler.jsonc",
  "vite.config.ts",
  "scripts/describe-schemas.ts",
  "agents",
  "prompts",
  "src",
  "web",
];

function addToHash(hash, path) {
  const absolute = join(ROOT, path);
  // Node runs src/local and src/cli as they are, and tools leave folders of their own in web/.
  const built = !/^src\/(local|cli)$|\/(\.|node_modules)/.test(path);
  if (!built || !existsSync(absolute)) return;
  if (statSync(absolute).isDirectory()) {
    for (const name of readdirSync(absolute).sort()) addToHash(hash, `${path}/${name}`);
  } else {
    hash.update(`\0${path}\0`).update(readFileSync(absolute));
  }
}

/** Does the work unless the stamp shows that it was finished for these very inputs. */
async function unlessFresh(stampPath, inputs, work) {
  const hash = createHash("sha256");
  for (const path of inputs) addToHash(hash, path);
  const fingerprint = hash.digest("hex");
  const stamp = join(ROOT, stampPath);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, fingerprint);
}

export async function ensurePackages() {
  putOnPath(join(ROOT, "node_modules", ".bin"));
  await unlessFresh("node_modules/.installed-from", PACKAGE_INPUTS, async () => {
    console.error("Installing packages");
    // Under `prepare`, the options of the npm that called us are in the environment.
    const here = ["--prefix=.", "--global=false", "--dry-run=false"];
    const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
    await run("npm", ["install", "--no-save", "--include=dev", ...here, ...quiet], {
      aside: true,
      failure: "The packages could not be installed. Fix what npm reports above, then try again.",
    });
  });
}

export async function ensureBuild() {
  await unlessFresh("dist/.built-from", BUILD_INPUTS, async () => {
    console.error("Building");
    // Under vitest the inherited value would make a development build.
    const env = { NODE_ENV: "production" };
    await run("vite", ["build", "--logLevel=warn"], {
      env,
      aside: true,
      failure: "The build failed.",
    });
  });
}
