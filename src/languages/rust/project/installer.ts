import type { Files } from "../../../core/record/files.ts";
import type { Installer } from "../../language.ts";
import build from "./build.sh?raw";
import download from "./download.sh?raw";

const ENV = {
  CARGO_HOME: "/workspace/.jury/cargo",
  // Both only make a build that is used once larger and slower.
  CARGO_INCREMENTAL: "0",
  CARGO_PROFILE_DEV_DEBUG: "0",
};
/** The options of `cargo test` that decide which dependencies are built, and how. */
const BUILD_OPTION =
  /(?<= )(--(workspace|all|release|all-features|no-default-features)|(--features|-F|--package|-p|--exclude|--profile)[= ][\w,/-]+)(?= |$)/g;

/** The manifest of a crate whose only source is an empty library, and which needs the same crates. */
function withoutTargets(manifest: string): string {
  return manifest
    .split(/^(?=\s*\[)/m)
    .filter((section) => !/^\s*\[\[(bin|test|bench|example)\]\]/.test(section))
    .map((section) =>
      /^\s*\[(lib|package)\]/.test(section)
        ? section.replace(/^\s*(path|build|default-run)\s*=.*$/gm, "")
        : section,
    )
    .join("");
}

/** Cargo reads no manifest without its sources, and the layer must outlast every change to them. */
function emptyCrate(folder: string, manifest: string): Files {
  const files = { [`${folder}Cargo.toml`]: withoutTargets(manifest) };
  if (!/^\s*\[package\]/m.test(manifest)) return files;
  return { ...files, [`${folder}src/lib.rs`]: "", [`${folder}build.rs`]: "fn main() {}" };
}

export function cargoInstaller(manifests: Files, command: string): Installer | null {
  const settings = manifests[".cargo/config.toml"] ?? manifests[".cargo/config"] ?? "";
  const isVendored = /^\s*directory\s*=/m.test(settings);
  const asksForCrates = Object.values(manifests).some((text) => text.includes("dependencies"));
  if (isVendored || !asksForCrates) return null;

  // The project's settings can name programs to run, so they are put in place after the download.
  const files: Files = { ".jury/project-config.toml": settings };
  const folders: string[] = [];
  for (const [path, text] of Object.entries(manifests)) {
    if (path.endsWith("Cargo.lock")) files[path] = text;
    if (!path.endsWith("Cargo.toml")) continue;
    const folder = path.slice(0, -"Cargo.toml".length);
    folders.push(folder);
    Object.assign(files, emptyCrate(folder, text));
  }
  const byDepth = folders.toSorted((one, other) => one.length - other.length);
  const named = byDepth.findLast((folder) => command.includes(folder.slice(0, -1)));
  const root = `./${named ?? byDepth[0]}`;
  const options = command.match(BUILD_OPTION)?.flatMap((option) => option.split(" ")) ?? [];
  return {
    name: "Cargo",
    download: ["sh", "-c", download, "download", root],
    build: ["sh", "-c", build, "build", root, ...options],
    files,
    env: ENV,
  };
}
