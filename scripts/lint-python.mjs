// Part of `npm run lint`: runs ruff, which is fetched the first time.
import { run, SetupError } from "./process.mjs";
import { ensureRuff } from "./toolchain.mjs";

try {
  await run(await ensureRuff(), ["check", "--quiet", "--no-cache", ...process.argv.slice(2)]);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  if (error.message) console.error(error.message);
  process.exitCode = error.exitCode;
}
