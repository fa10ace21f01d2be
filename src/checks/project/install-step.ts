import { hashText } from "../../core/hash.ts";
import type { ResultOf } from "../../core/record/check.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { CommandResult, Layer, Sandbox } from "../../sandbox/contract.ts";
import type { Toolkit } from "../languages/language.ts";
import { lastPart } from "./last-part.ts";

const INSTALL_LIMITS = { timeoutMs: 600_000, memoryMb: 2048, diskMb: 4096, outputBytes: 2_000_000 };

/** The step's layer, which is made only if the sandbox does not have it. */
export async function install(
  { name, ...step }: Toolkit,
  sandbox: Sandbox,
): Promise<Layer | ResultOf<"unavailable">> {
  const id = hashText(JSON.stringify(step));
  const result = await sandbox.run({ ...step, installs: id, limits: INSTALL_LIMITS });
  return result.exitCode === 0 ? { id } : installFailure(name, result);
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
  // A registry's address may hold a password, and this message is shown and shared.
  const said = (result.stderr || result.stdout).replace(/\/\/[^\s/]+@/g, "//");
  const cause =
    result.ending === "exited"
      ? `The installer said: ${lastPart(said, 800)}`
      : `The installer passed its ${result.ending.replace("timeout", "time")} limit.`;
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
