import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Api, casePath } from "../client/api.ts";
import { Session } from "../core/api/access.ts";
import { CodingAgents } from "../core/api/agents.ts";
import { ConnectionResult } from "../core/api/settings.ts";
import { Health } from "../core/api/status.ts";
import { isAgent } from "../core/case/agent-seats.ts";
import { duration } from "../core/present/quantities.ts";
import { Refusal } from "../core/refusal.ts";
import { networkSettings } from "../local/network.ts";
import { describeModel } from "../local/terminal.ts";
import { isEmbedded, modelsIn } from "../models/model-name.ts";
import { Probe } from "../sandbox/probes.ts";
import { connect, type Globals } from "./connect.ts";
import { checkTests, type Note } from "./doctor-tests.ts";
import { gitLine } from "./git.ts";
import { findProject } from "./project.ts";
import { paint, printJson, sentence } from "./screen.ts";

const LOAD_WAIT_SECONDS = 60;
const CASE_WAIT_MS = 300_000;
const SIGNS = { ok: ["✓", "green"], warning: ["!", "yellow"], fault: ["✗", "red"] } as const;

type Check = () => Promise<Note[]> | Note[];

function checkGit(): Note[] {
  const version = gitLine(".", "--version");
  return [
    version ? ["ok", version] : ["warning", "Install git to judge branches and review changes."],
  ];
}

function checkNetwork(): Note[] {
  const { httpsProxy, certificates, faults } = networkSettings();
  const names = Object.keys(certificates).join(", ");
  const used = [
    httpsProxy && `the proxy at ${new URL(httpsProxy).host}`,
    names && `the certificates in ${names}`,
  ];
  return [
    ...used.flatMap((what): Note[] => (what ? [["ok", `Uses ${what}`]] : [])),
    ...faults.map((text): Note => ["fault", text]),
  ];
}

function checkProject(): Note[] {
  const { root, isMarked } = findProject();
  return isMarked ? [["ok", root]] : [];
}

async function checkAccess(api: Api): Promise<Note[]> {
  const { signInRequired, user } = await api.get("/api/session", Session);
  if (!signInRequired) return [["ok", `${api.url}, for this computer alone`]];
  if (user) return [["ok", `${api.url}, as ${user.owner} (${user.scopes.join(", ")})`]];
  return [["fault", `${api.url} needs a working key. Give one with --key or JURY_KEY.`]];
}

async function checkModel(api: Api): Promise<Note[]> {
  let { model } = await api.get("/api/health", Health);
  for (let waited = 0; model.phase === "loading" && waited < LOAD_WAIT_SECONDS; waited++) {
    await sleep(1000);
    ({ model } = await api.get("/api/health", Health));
  }
  if (model.phase === "failed") return [["fault", describeModel(model)]];
  if (model.phase === "none") {
    return [["warning", "None, so the jury can only judge and review. Name one with --model."]];
  }
  if (!model.ready) {
    return [
      ["warning", `${describeModel(model)}. \`jury models download\` fetches it ahead of time.`],
    ];
  }
  const notes: Note[] = [];
  for (const name of modelsIn(model.id)) {
    if (isAgent(name)) {
      notes.push([
        "ok",
        `${name} is installed. It was not started, so its sign-in is not checked.`,
      ]);
      continue;
    }
    const result = isEmbedded(name)
      ? undefined
      : await api.post("/api/settings/test", ConnectionResult, { model: name });
    if (!result) notes.push(["ok", `${model.name} is loaded`]);
    else if (result.ok) notes.push(["ok", `${name} answered in ${duration(result.ms)}`]);
    else notes.push(["fault", `${result.fault.message} ${result.fault.remedy}`]);
    if (result?.ok && result.note) notes.push(["warning", result.note]);
  }
  return notes;
}

async function checkAgents(api: Api): Promise<Note[]> {
  const { agents, refusal } = await api.get("/api/settings/agents", CodingAgents);
  if (refusal) return [["ok", refusal]];
  const installed = agents.filter((agent) => agent.installed);
  if (installed.length === 0)
    return [["ok", "None is installed. docs/using/agents.md says how to seat one."]];
  return installed.map(
    ({ title, model }): Note => ["ok", `${title} is installed, and --model ${model} seats it.`],
  );
}

async function checkSandbox(api: Api): Promise<Note[]> {
  const { sandbox } = await api.get("/api/health", Health);
  const { backend, ready, problem = "", tools = {}, gaps = [], stronger, untried } = sandbox;
  if (!ready) return [["fault", problem]];
  const versions = Object.entries(tools).map((tool) => tool.join(" "));
  const cautions = [...gaps, stronger, untried && "Its authors have not been able to run it."];
  const { probes } = await api.post("/api/sandbox/probes", z.object({ probes: z.array(Probe) }));
  const remedy =
    "Run no code there that you do not trust; docs/development/sandbox.md has the backends' needs.";
  return [
    ["ok", [backend, ...versions].join(", ")],
    ...cautions.flatMap((text): Note[] => (text ? [["warning", text]] : [])),
    ...probes.map(
      ({ name, held, detail }): Note =>
        held ? ["ok", name] : ["fault", `${name}: no. ${detail}. ${remedy}`],
    ),
  ];
}

/** A small case through every part, which is deleted if it passes. */
async function checkCase(api: Api): Promise<Note[]> {
  const startedAt = Date.now();
  const { model } = await api.get("/api/health", Health);
  const rivals = ["2 * n", "n + 2"].map((value) => ({
    code: `def double(n):\n    return ${value}\n`,
  }));
  const id = await api.file({
    task: "Write double(n) in Python, which returns twice n.",
    tests: ["assert double(3) == 6"],
    candidates: model.ready ? undefined : rivals,
    preset: "quick",
  });
  const { verdict } = await api.follow(id, { until: startedAt + CASE_WAIT_MS });
  const took = duration(Date.now() - startedAt);
  if (verdict?.outcome === "verified") {
    await api.send("DELETE", casePath(id));
    return [["ok", `verified in ${took}`]];
  }
  if (!verdict) await api.act(id, "cancel");
  const cause = verdict
    ? `It ended ${verdict.outcome}. ${verdict.explanation}`
    : `It had no verdict in ${took}.`;
  return [["fault", `${cause} See ${api.pageOf(id)}`]];
}

/** Ends with status 1 on a fault. A warning is not one. */
export async function doctor(flags: Globals & { case?: boolean; tests?: boolean }): Promise<void> {
  const findings: { check: string; level: Note[0]; text: string }[] = [];
  const run = async (check: string, examine: Check): Promise<boolean> => {
    const notes = await Promise.try(examine).catch((error: unknown): Note[] => {
      if (!(error instanceof Refusal)) throw error;
      return [[error.code === "missing_scope" ? "warning" : "fault", error.message]];
    });
    for (const [index, [level, text]] of notes.entries()) {
      findings.push({ check, level, text });
      if (flags.json || (flags.quiet && level === "ok")) continue;
      const { stdout } = process;
      const [sign, colour] = SIGNS[level];
      const name = (index === 0 || flags.quiet ? check : "").padEnd(9);
      stdout.write(`${paint(colour, sign, stdout)} ${name}${sentence(text, 11, stdout)}\n`);
    }
    return notes.every(([level]) => level !== "fault");
  };

  // The command does not start on a Node that is too old.
  await run("Node", () => [["ok", process.versions.node]]);
  await run("Git", checkGit);
  await run("Network", checkNetwork);
  await run("Project", checkProject);
  const server = connect(flags, { needsModel: true });
  if (await run("Server", () => server.then(checkAccess))) {
    await run("Model", () => server.then(checkModel));
    await run("Agents", () => server.then(checkAgents));
    const hasSandbox = await run("Sandbox", () => server.then(checkSandbox));
    // Checking another's server must not send it the code of whatever folder this is.
    if (hasSandbox && flags.tests !== false && !flags.url) {
      await run("Tests", async () => {
        const project = findProject();
        return project.isMarked ? checkTests(await server, project) : [];
      });
    }
    if (flags.url || flags.case) await run("Case", () => server.then(checkCase));
  }
  const ok = findings.every(({ level }) => level !== "fault");
  if (flags.json) printJson({ ok, findings });
  process.exitCode = ok ? 0 : 1;
}
