import { writeFileSync } from "node:fs";
import { join } from "node:path";

const AGENT = join(import.meta.dirname, "scripted-agent.mjs");

/** Writes each agent's script into the folder, and gives the variables that define them. */
export function scriptedAgents(
  folder: string,
  scripts: Record<string, string>,
): Record<string, string> {
  const defined = Object.entries(scripts).map(([name, source]) => {
    writeFileSync(join(folder, `${name}.mjs`), source);
    return [`JURY_AGENT_${name.toUpperCase()}`, `node ${AGENT} ${folder}/${name}.mjs`];
  });
  return Object.fromEntries(defined) as Record<string, string>;
}
