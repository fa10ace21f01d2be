import { hashText } from "../../core/hash.ts";
import type { ResultOf } from "../../core/record/check.ts";
import type { Fault } from "../../core/record/fault.ts";
import {
  type CommandResult,
  type Layer,
  NEEDS_DOWNLOAD,
  type Sandbox,
} from "../../sandbox/contract.ts";
import { lastPart } from "../../core/source/last-part.ts";
import type { Installer } from "../../languages/language.ts";

const LIMITS = { timeoutMs: 600_000, memoryMb: 2048, diskMb: 4096, outputBytes: 2_000_000 };
/** Each link in a chain of source packages takes one or two. */
const MOST_ROUNDS = 30;
/** Checks that start together share their downloads, and a later try after a failed build gets new ones. */
const DOWNLOADS_SHARED_MS = 10 * 60_000;

/** The installer's layer, which is made only if the sandbox does not have it. */
export async function install(
  { name, ...steps }: Installer,
  sandbox: Sandbox,
  project: Layer[] = [],
): Promise<Layer | ResultOf<"unavailable">> {
  const id = hashText(JSON.stringify(steps));
  const hasProject = steps.buildsOnProject ?? steps.readsProject;
  const result = await makeLayer(id, steps, sandbox, hasProject ? project : []);
  return result.exitCode === 0 ? { id } : installFailure(name, result);
}

/** No download ever lies on a layer that a build made, so nothing that a package wrote is there to run. */
async function makeLayer(
  id: string,
  { download, build, files = {}, env, buildsOnProject }: Omit<Installer, "name">,
  sandbox: Sandbox,
  project: Layer[],
): Promise<CommandResult> {
  const [toDownload, toBuild] = buildsOnProject ? [{}, files] : [files, {}];
  const shared = { env, limits: LIMITS };
  const downloading = { ...shared, argv: download ?? [], files: toDownload, downloads: true };
  const building = { ...shared, argv: build ?? [], files: toBuild, installs: id };
  if (!build) return sandbox.run({ ...downloading, installs: id });
  if (!download) return sandbox.run(building);

  // This succeeds without running if the layer is kept.
  let built = await sandbox.run({ ...building, argv: ["sh", "-c", `exit ${NEEDS_DOWNLOAD}`] });
  let layers: Layer[] = [];
  const period = Math.floor(Date.now() / DOWNLOADS_SHARED_MS);
  for (let round = 0; built.exitCode === NEEDS_DOWNLOAD; round++) {
    if (round === MOST_ROUNDS) {
      return { ...built, stderr: `Its builds still asked for more after ${round} downloads.` };
    }
    const stdin = built.stdout;
    const installs = hashText(JSON.stringify([id, period, layers, stdin]));
    const downloaded = await sandbox.run({ ...downloading, layers, stdin, installs });
    if (downloaded.exitCode !== 0) return downloaded;
    layers = [{ id: installs }];
    built = await sandbox.run({ ...building, layers: [...layers, ...project] });
  }
  return built;
}

/** A command that this backend cannot run, whatever is installed. */
export function beyondSandbox({ stderr }: CommandResult): Fault {
  const remedy = "Run `jury doctor`, which says how to get a sandbox that can.";
  return { code: "no_toolchain", message: stderr, remedy };
}

function installFailure(name: string, result: CommandResult): ResultOf<"unavailable"> {
  if (result.ending === "missing" && result.stderr) {
    return { type: "unavailable", fault: beyondSandbox(result) };
  }
  if (result.ending === "missing" || result.exitCode === 127) {
    const message = `${name} is not installed.`;
    const remedy = `Install ${name}, put it on the PATH and start Code Jury again.`;
    return { type: "unavailable", fault: { code: "no_toolchain", message, remedy } };
  }
  // An address in a manifest may hold a password, and this message is shown and shared.
  const said = (result.stderr || result.stdout).replace(/\/\/[^\s/]+@/g, "//");
  const cause =
    result.ending === "exited"
      ? `The installer said: ${lastPart(said, 800)}`
      : `The installer exceeded its ${result.ending.replace("timeout", "time")} limit.`;
  return {
    type: "unavailable",
    fault: {
      code: "install_failed",
      message: `The ${name} packages could not be installed. ${cause}`,
      remedy:
        "Check the packages' names and versions, the network and your registry settings, then try again.",
    },
  };
}
