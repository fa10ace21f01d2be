import type { ResultOf } from "../../core/record/check.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Sandbox } from "../../sandbox/contract.ts";
import { ECOSYSTEMS } from "../../languages/ecosystems.ts";

const LIMITS = { timeoutMs: 30_000, memoryMb: 256, outputBytes: 4000 };
const REFUSED = 126;

/** The user's own installs if they work in this sandbox, and otherwise none, so that new ones are made. */
export async function usableEnvironment(
  environment: Environment | undefined,
  sandbox: Sandbox,
): Promise<Environment | ResultOf<"unavailable">> {
  if (!environment) return {};
  const parts = new Map(Object.entries(environment));
  const pathOf = (part: string): string => String(parts.get(part) ?? "");
  const trials = ECOSYSTEMS.flatMap(({ packages }) => Object.entries(packages.ownTrials ?? {}));
  const script = trials.map(([, trial]) => `[ -z "$1" ] || ${trial} || exit 1; shift`).join("\n");
  const argv = ["sh", "-c", script, "trial", ...trials.map(([part]) => pathOf(part))];
  const { exitCode, stderr } = await sandbox.run({ argv, files: {}, environment, limits: LIMITS });
  if (exitCode !== REFUSED) return exitCode === 0 ? environment : {};
  const message = `The project's own environment cannot be used. ${stderr}`;
  const remedy =
    "Name other folders in `environment`, or leave it out to have the packages installed.";
  return { type: "unavailable", fault: { code: "bad_environment", message, remedy } };
}
