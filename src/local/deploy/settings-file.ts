import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { BadSetting, serverSettings, WORKER_VARIABLES } from "../../config/variables.ts";

const KNOWN = new Set<string>(WORKER_VARIABLES);
const SECRET = /_KEY$|^JURY_ALERT_URL$/;

export interface DeploySettings {
  vars: Record<string, string>;
  secrets: Record<string, string>;
}

/** From a file and never from the shell, whose keys are their owner's and not the team's. */
export function readDeploySettings(path: string): DeploySettings {
  const written = Object.entries(existsSync(path) ? parseEnv(readFileSync(path, "utf8")) : {});
  const settings: DeploySettings = { vars: {}, secrets: {} };
  for (const [name, value] of written) {
    if (!KNOWN.has(name)) {
      throw new BadSetting(
        `${path} sets ${name}, which is no setting. docs/team/operations.md lists them.`,
      );
    }
    if (value) settings[SECRET.test(name) ? "secrets" : "vars"][name] = value;
  }
  serverSettings({ ...settings.vars, ...settings.secrets });
  return settings;
}
