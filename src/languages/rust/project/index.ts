import { type Ecosystem, HOOKS_FOLDER } from "../../ecosystem.ts";
import reporter from "./cargo_test.py?raw";
import { cargoInstaller } from "./installer.ts";

/** What libtest's filter finds a test by. A doctest is found by its item, or else by its file. */
function filterFor(name: string): string {
  const [path = "", test = ""] = name.replace(/ #\d+$/, "").split(" > ");
  return test === "doctest" ? path : test.replace(/^doctest /, "");
}

export const cargo: Ecosystem = {
  languages: ["rust"],
  command: /\bcargo\b/,
  packages: {
    manifests:
      /^((?!(.*\/)?(vendor|target|fixtures|testdata)\/)(.*\/)?Cargo\.(toml|lock)|\.cargo\/config(\.toml)?)$/,
    installer: ({ manifests, command }) => cargoInstaller(manifests, command),
    onlyForSuite: true,
  },
  tests: {
    testPath: /\.rs$/,
    async detectCommand(_, paths, readText) {
      if (!paths.includes("Cargo.toml")) return null;
      const manifest = (await readText("Cargo.toml")) ?? "";
      const hasMembers = /^members\s*=/m.test(manifest) && !manifest.includes("default-members");
      return hasMembers ? "cargo test --workspace" : "cargo test";
    },
    hooks: {
      files: { "./cargo_test.py": reporter },
      before: `shim cargo 'exec /opt/jury/bin/python3 -IS ${HOOKS_FOLDER}/cargo_test.py "$real" "$@"'`,
    },
    only: (command, names) => ({
      command,
      env: { JURY_CARGO_FILTERS: JSON.stringify(names.map(filterFor)) },
    }),
    // A test's name holds only the root file of its crate.
    mayHold: () => true,
    functionOf: (name) => name.replace(/^.* > /, "").replaceAll("::", "."),
    breakdown:
      /^error\[E\d+\]|could not compile|index out of bounds|attempt to .* (overflow|zero)|called `\w+::unwrap\(\)`|ended before all its tests/m,
  },
};
