// Closes what Node's permission model leaves open: the network before Node 25, signals and SQLite.
const childProcess = require("node:child_process");
const dgram = require("node:dgram");
const dns = require("node:dns");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const net = require("node:net");
const threads = require("node:worker_threads");

/** Code that needs what any other backend has is not wrong, so its test neither passes nor fails. */
function lacks(what) {
  return function refuse() {
    const blocked = `The portable sandbox has no ${what}.`;
    try {
      fs.writeSync(3, `${JSON.stringify({ blocked })}\n`);
    } catch {
      // Only a batch listens there.
    }
    throw Object.assign(new Error(blocked), { code: "ERR_ACCESS_DENIED" });
  };
}

for (const name of ["spawn", "exec", "execFile"]) {
  childProcess[name] = childProcess[`${name}Sync`] = lacks("child processes");
}
childProcess.fork = lacks("child processes");
Object.assign(threads, { Worker: lacks("threads") });
const symlink = lacks("symbolic links");
Object.assign(fs, { symlink, symlinkSync: symlink });
Object.assign(fs.promises, { symlink });
syncBuiltinESMExports();

/** @returns {never} */
function unreachable() {
  const error = new Error("ENETUNREACH: Network is unreachable");
  throw Object.assign(error, { code: "ENETUNREACH" });
}

// `fetch`, WebSocket, HTTP and TLS all connect through these.
net.Socket.prototype.connect = function connect() {
  try {
    unreachable();
  } catch (error) {
    process.nextTick(() => this.destroy(error));
  }
  return Object.assign(this, { connecting: true });
};
net.Server.prototype.listen = dgram.Socket.prototype.bind = lacks("way to start a server");

for (const names of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  for (const name of Object.getOwnPropertyNames(names)) {
    if (/^(lookup|resolve|reverse)/.test(name)) names[name] = unreachable;
  }
}

const kill = Reflect.get(process, "_kill");
Reflect.set(process, "_kill", (pid, signal) =>
  Number(pid) === process.pid ? kill(pid, signal) : -1,
);

// SQLite opens files itself. The warning that it is experimental would be taken for the code's output.
const emitWarning = process.emitWarning.bind(process);
process.emitWarning = () => {};
const sqlite = require("node:sqlite");
process.emitWarning = emitWarning;
sqlite.DatabaseSync = class DatabaseSync extends sqlite.DatabaseSync {
  constructor(path, ...options) {
    const mayOpen = path === ":memory:" || process.permission.has("fs.write", String(path));
    if (!mayOpen || String(path).startsWith("file:"))
      throw new Error(`EACCES: cannot open '${path}'`);
    super(path, ...options);
    const { SQLITE_ATTACH, SQLITE_DENY, SQLITE_OK } = sqlite.constants;
    // Before Node 24.10 nothing can keep a query from attaching a file.
    if (!this.setAuthorizer) lacks("SQLite on this Node")();
    this.setAuthorizer((action) => (action === SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK));
  }
};
