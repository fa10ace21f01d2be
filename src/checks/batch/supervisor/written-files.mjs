import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** The workspace is read after every test, so in a large project only its top is watched. */
const WATCHED_ENTRIES = 300;
const RESTORED_BYTES = 2 ** 20;
const REPORTED_FILES = 10;
const REPORTED_CHARACTERS = 1000;
const UNWATCHED = /^(\.jury.*|\.git|\.venv|node_modules|__pycache__)$/;

/**
 * Gives a function that returns the files written since it was last called. Unless told to keep
 * them it puts the workspace back, so that no test sees another's files.
 */
export function watchWorkspace(root) {
  const unwatched = new Set();
  let known = remember(list(root, unwatched, WATCHED_ENTRIES));

  function remember(entries) {
    for (const [path, entry] of entries) {
      if (entry.isFile && entry.size <= RESTORED_BYTES) entry.bytes = read(join(root, path));
    }
    return entries;
  }

  function restore(now, changed) {
    for (const path of now.keys()) {
      if (!known.has(path)) fs.rmSync(join(root, path), { recursive: true, force: true });
    }
    const deleted = [...known.keys()].filter((path) => !now.has(path));
    for (const path of [...changed, ...deleted]) {
      const entry = known.get(path);
      if (!entry?.bytes) continue;
      const place = join(root, path);
      fs.rmSync(place, { recursive: true, force: true });
      fs.mkdirSync(dirname(place), { recursive: true });
      fs.writeFileSync(place, entry.bytes, { mode: entry.mode });
      entry.stamp = stampOf(fs.lstatSync(place));
    }
  }

  return ({ keep }) => {
    const now = list(root, unwatched, Infinity);
    const changed = [...now.keys()]
      .filter((path) => now.get(path).isFile && now.get(path).stamp !== known.get(path)?.stamp)
      .sort((first, second) => first.localeCompare(second));
    const written = changed.slice(0, REPORTED_FILES).map((path) => [path, brief(join(root, path))]);
    if (!keep) restore(now, changed);
    else if (changed.length > 0) known = remember(now);
    return Object.fromEntries(written);
  };
}

/** Breadth first. Folders met after `most` entries are added to `unwatched`. */
function list(root, unwatched, most) {
  const entries = new Map();
  const folders = [""];
  for (const folder of folders) {
    if (entries.size > most) unwatched.add(folder);
    if (unwatched.has(folder)) continue;
    for (const name of fs.readdirSync(join(root, folder))) {
      const path = join(folder, name);
      const stats = fs.lstatSync(join(root, path), { throwIfNoEntry: false });
      if (!stats || UNWATCHED.test(name)) continue;
      const { size, mode } = stats;
      entries.set(path, { isFile: stats.isFile(), size, mode, stamp: stampOf(stats) });
      if (stats.isDirectory() && mode & 0o400) folders.push(path);
    }
  }
  return entries;
}

function stampOf(stats) {
  return `${stats.size} ${stats.ctimeMs}`;
}

function read(path) {
  try {
    return fs.readFileSync(path);
  } catch {
    return null;
  }
}

function brief(path) {
  const bytes = read(path) ?? Buffer.alloc(0);
  const text = bytes.subarray(0, 4 * REPORTED_CHARACTERS).toString();
  if (text.length <= REPORTED_CHARACTERS && !/[\0\uFFFD]/.test(text)) return text;
  const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
  const start = text.includes("\0") ? "" : text.slice(0, REPORTED_CHARACTERS);
  return `${start}… (${bytes.length} bytes, SHA-256 ${digest})`;
}
