import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { unpackTar } from "modern-tar/fs";
import {
  ALREADY_INSTALLED,
  BATCH_PROGRAM,
  type Command,
  type CommandResult,
  SandboxFault,
} from "../../sandbox/contract.ts";
import { isScripted, movedBack, movedInto, runFolder } from "./folder-run.ts";
import { LayerStore, type Unpack } from "./layer-store.ts";
import { ConfinedBackend, type LocalBackend } from "./local-backend.ts";
import { instruct, start, SUPERVISING, SUPERVISOR_SOURCE } from "./supervise.ts";
import { ask, findTools, supervisingPython } from "./toolchain.ts";

const GAPS = [
  "It stops accidents, not attacks: code written to escape can reach your files and the network.",
  "It runs snippets only: no package can be installed, and no project's test command can run.",
  "It runs only Python and what Node can run, with no child process, thread or server.",
];
const OWN_FOLDER = `${import.meta.dirname}/portable`;
const ZONES = "/usr/share/zoneinfo";
/** Pyodide holds this much before any code runs. */
const PYODIDE_MB = 200;

/** Node's permission model, with Pyodide inside it for Python. */
export async function startPortable({ dataDir }: { dataDir: string }): Promise<LocalBackend> {
  if (process.platform === "win32") {
    throw new SandboxFault("On Windows, code runs only under WSL2. Start Code Jury there.");
  }
  const supervisor = supervisingPython(await findTools());
  const layers = await LayerStore.open(dataDir, "plain files", unpackPlainFiles);
  const require = createRequire(import.meta.url);
  const pyodide = dirname(require.resolve("pyodide"));
  const { version } = require("pyodide/package.json") as { version: string };
  const { info } = require("pyodide/pyodide-lock.json") as { info: { python: string } };
  const snapshot = resolve(dataDir, `sandbox/pyodide-${version}.snapshot`);
  const python = [`${OWN_FOLDER}/python.mjs`, pyodide, snapshot];
  let snapshotting: Promise<unknown> | undefined = existsSync(snapshot)
    ? Promise.resolve()
    : undefined;

  function standIns(folder: string): Record<string, string[]> {
    const node = [
      process.execPath,
      "--permission",
      ...[folder, OWN_FOLDER, "/dev/stdin"].map((path) => `--allow-fs-read=${path}`),
      ...[folder, "/dev/stdout", "/dev/stderr"].map((path) => `--allow-fs-write=${path}`),
      `--require=${OWN_FOLDER}/guard.cjs`,
    ];
    const forPyodide = [pyodide, snapshot, ZONES].map((path) => `--allow-fs-read=${path}`);
    const python3 = [...node, ...forPyodide, "--disallow-code-generation-from-strings", ...python];
    return { node, python3 };
  }

  return new ConfinedBackend({
    about: { backend: "portable", gaps: GAPS },
    tools: [
      { name: "python", version: info.python },
      { name: "node", version: process.versions.node },
    ],
    layers,
    async run(run) {
      if (isScripted(run.command))
        return cannot("install packages or run a project's own commands");
      if (isBuilt(run.command)) return cannot("run a shell or a compiler");
      const namesPython = JSON.stringify(run.command).includes("python3");
      // A snapshot cuts Pyodide's start to a fifth. If making it fails, Python still runs.
      if (namesPython) await (snapshotting ??= ask(process.execPath, python));
      await using scratch = await runFolder();
      const folder = scratch.path;
      // Node's options could lift its own permissions.
      const { NODE_OPTIONS: _, ...env } = run.command.env ?? {};
      const result = await instruct(
        start([supervisor, ...SUPERVISING, SUPERVISOR_SOURCE], [], join(folder, "workspace")),
        { ...run, command: movedInto(folder, { ...run.command, env: { ...env, PATH: "" } }) },
        {
          folder,
          layersToCopy: run.layerFolders,
          bytecode: {},
          standIns: standIns(folder),
          spareMb: namesPython ? PYODIDE_MB : 0,
        },
      );
      return movedBack(folder, result);
    },
  });
}

function isBuilt({ argv: [program, job = ""], files }: Command): boolean {
  return program === BATCH_PROGRAM && "build" in (JSON.parse(files[job] ?? "{}") as object);
}

function cannot(what: string): CommandResult {
  const stderr = `This machine's sandbox cannot ${what}.`;
  return { ...ALREADY_INSTALLED, ending: "missing", exitCode: null, stderr };
}

/** Links are left out, since a program that follows one may leave its folder. */
const unpackPlainFiles: Unpack = async (archive, folder, signal) => {
  const unpacking = unpackTar(folder, {
    filter: ({ type }) => type === "file" || type === "directory",
    map: (header) => ({
      ...header,
      mode: (header.mode ?? 0) | (header.type === "file" ? 0o600 : 0o700),
    }),
  });
  await pipeline(archive, createGunzip(), unpacking, { signal }).catch((error: unknown) => {
    throw new SandboxFault(`The project's files could not be unpacked: ${String(error)}`);
  });
};
