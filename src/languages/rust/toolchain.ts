import { librariesIn, programsIn, type Toolchain } from "../toolchain.ts";

/** The texts in a section of Cargo's settings, by the names of the variables that stand for them. */
function asVariables(section: string): [string, string][] {
  const table = /^\[(.+)\]/.exec(section)?.[1];
  return [...section.matchAll(/^\s*([\w-]+)\s*=\s*["'](.*)["']/gm)].map(([, key, value = ""]) => [
    `CARGO_${table}_${key}`.toUpperCase().replace(/[.-]/g, "_"),
    value,
  ]);
}

export const toolchain: Toolchain = {
  // The PATH may lead to rustup's shim, which works only in the user's home and may start a download.
  async find(machine) {
    const [root] = await machine.ask("rustc", ["--print", "sysroot"], { RUSTUP_AUTO_INSTALL: "0" });
    if (!root) return null;
    const programs = programsIn(`${root}/bin`, ["rustc", "rustdoc", "cargo"], machine);
    const [banner] = programs.rustc ? await machine.ask(programs.rustc, ["--version"]) : [];
    const version = banner?.split(" ")[1];
    if (!version) return null;
    const libraries = librariesIn(machine.realPath(root) ?? root, machine);
    return { name: "rust", version, programs, paths: [...Object.values(programs), ...libraries] };
  },
  registry: {
    variables:
      /^(JURY_CARGO_SETTINGS|CARGO_REGISTRIES_\w+_(INDEX|TOKEN|PROTOCOL)|CARGO_HTTP_(PROXY|CAINFO|TIMEOUT|MULTIPLEXING))$/,
    async read(machine) {
      const home = machine.env.CARGO_HOME ?? `${machine.home}/.cargo`;
      const files = ["config", "config.toml", "credentials", "credentials.toml"];
      const text = files.map((name) => machine.read(`${home}/${name}`)).join("\n");
      const sections = text.split(/^(?=\[)/m);
      // No variable can name a mirror, so those sections go whole.
      const mirrors = sections.filter((section) => section.startsWith("[source."));
      const tokensOnly = '[registry]\nglobal-credential-providers = ["cargo:token"]\n';
      return [
        ["JURY_CARGO_SETTINGS", [tokensOnly, ...mirrors].join("")],
        ...sections.flatMap(asVariables),
      ];
    },
  },
};
