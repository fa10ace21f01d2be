// `python.mjs PYODIDE SNAPSHOT ARGUMENT...` stands in for python3. With no argument it makes the snapshot.
import fs from "node:fs";
import { registerHooks } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

const [, , indexURL, snapshot, ...pythonArguments] = process.argv;
const CHANNEL = 3;

// Emscripten asks for this, which the permission model refuses, and makes sockets with `ws`.
Reflect.set(process, "binding", () => ({ fs: fs.constants }));
registerHooks({
  resolve: (name, context, next) => next(name === "ws" ? "node:os" : name, context),
});
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`).href);
const settings = { indexURL, jsglobals: Object.create(null), env: {} };

async function makeSnapshot() {
  const pyodide = await loadPyodide({ ...settings, _makeSnapshot: true });
  pyodide.runPython("import ast, asyncio, importlib.util, json, pkgutil, runpy, traceback");
  fs.writeFileSync(`${snapshot}.${process.pid}`, pyodide.makeMemorySnapshot());
  fs.renameSync(`${snapshot}.${process.pid}`, snapshot);
}

/** Gives Python this process's descriptor under the same number. */
function share({ FS }, descriptor) {
  const device = FS.makedev(80, descriptor);
  FS.registerDevice(device, {
    read: (_, bytes, offset, length) => fs.readSync(descriptor, bytes, offset, length, null),
    write: (_, bytes, offset, length) => fs.writeSync(descriptor, bytes, offset, length),
  });
  FS.mkdev(`/dev/shared${descriptor}`, device);
  FS.closeStream(descriptor);
  FS.open(`/dev/shared${descriptor}`, "r+");
}

async function run() {
  const _loadSnapshot = fs.existsSync(snapshot) ? fs.readFileSync(snapshot) : undefined;
  const pyodide = await loadPyodide({ ...settings, _loadSnapshot });
  const { FS } = pyodide;
  for (const root of [dirname(process.cwd()), "/usr/share/zoneinfo"].filter(fs.existsSync)) {
    FS.mkdirTree(root);
    FS.mount(FS.filesystems.NODEFS, { root }, root);
  }
  FS.chdir(process.cwd());
  for (let descriptor = 0; descriptor <= CHANNEL; descriptor++) share(pyodide, descriptor);

  const main = pyodide.runPython(fs.readFileSync(`${import.meta.dirname}/start.py`, "utf8"));
  try {
    return main(JSON.stringify({ arguments: pythonArguments, env: process.env }));
  } catch (error) {
    // `os._exit` ends the interpreter by throwing.
    if (error.name === "Exit" || error.name === "ExitStatus") return error.status;
    throw error;
  }
}

if (pythonArguments.length === 0) await makeSnapshot();
else process.exit(await run());
