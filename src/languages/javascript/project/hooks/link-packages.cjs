// Makes every import of one of the project's own packages lead to the tree under test.
// The arguments are pairs: a place in a node_modules folder, and the package's folder.
const fs = require("node:fs");
const path = require("node:path");

const OWN_MODULES = path.resolve("/workspace/../node_modules");
const OWN_FOLDERS = "/opt/jury/own";
/** They may hold what was made of the user's checkout. */
const CACHE = /^\.(cache|vite|tmp)/;

/**
 * The user's packages are read-only and test runners write beside them, so each is linked.
 * A link among them is copied as it is, and then leads into this tree.
 */
function linkInto(folder, mounted) {
  fs.mkdirSync(folder, { recursive: true });
  for (const entry of fs.readdirSync(mounted, { withFileTypes: true })) {
    const [place, source] = [`${folder}/${entry.name}`, `${mounted}/${entry.name}`];
    if (CACHE.test(entry.name)) continue;
    if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) linkInto(place, source);
    else if (!fs.lstatSync(place, { throwIfNoEntry: false })) {
      fs.symlinkSync(entry.isSymbolicLink() ? fs.readlinkSync(source) : source, place);
    }
  }
}

function linkInnerFolders(folder) {
  for (const name of fs.readdirSync(`${OWN_FOLDERS}/${folder}`)) {
    const inner = `${folder}/${name}`;
    if (name !== "node_modules") linkInnerFolders(inner);
    else if (fs.existsSync(folder)) linkInto(inner, `${OWN_FOLDERS}/${inner}`);
  }
}

if (fs.existsSync(OWN_MODULES)) linkInto("node_modules", OWN_MODULES);
if (fs.existsSync(OWN_FOLDERS)) linkInnerFolders(".");

// pnpm and Yarn install some local packages as copies, which no change would reach.
for (let at = 2; at < process.argv.length; at += 2) {
  const [place, folder] = process.argv.slice(at);
  fs.rmSync(place, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.symlinkSync(path.resolve(folder), place);
}
