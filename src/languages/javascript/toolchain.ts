import { librariesIn, type Machine, prefixOf, type Toolchain } from "../toolchain.ts";

/** Where nvm, fnm, Volta, asdf and mise keep their Nodes, under the home folder. */
const MANAGED = [
  ".nvm/versions/node/*",
  "{.fnm,.local/share/fnm}/node-versions/*/installation",
  ".volta/tools/image/node/*",
  ".asdf/installs/nodejs/*",
  ".local/share/mise/installs/node/*",
];

/** The newest installed Node of each major version, as `node20`, for projects that keep to one. */
function nodesByMajor(machine: Machine): Record<string, string> {
  const managed = MANAGED.flatMap((pattern) => machine.glob(`${machine.home}/${pattern}/bin/node`));
  const onPath = (machine.env.PATH ?? "").split(":").map((folder) => `${folder}/node`);
  const found = [...managed, ...onPath].flatMap((place) => {
    const path = machine.realPath(place);
    if (!path?.endsWith("/bin/node")) return [];
    const header = machine.read(`${prefixOf(path)}/include/node/node_version.h`);
    const [major, minor] = [...header.matchAll(/define NODE_M\w+_VERSION (\d+)/g)].map(([, n]) =>
      Number(n),
    );
    return major && minor !== undefined ? [{ path, major, minor }] : [];
  });
  const oldestFirst = found.toSorted((one, other) => one.minor - other.minor);
  return {
    ...Object.fromEntries(oldestFirst.map(({ path, major }) => [`node${major}`, path])),
    [`node${Number.parseInt(machine.node.version)}`]: machine.node.path,
  };
}

export const toolchain: Toolchain = {
  async find(machine) {
    const { path: node, version } = machine.node;
    const prefix = prefixOf(node);
    const byMajor = nodesByMajor(machine);
    const programs: Record<string, string> = { node, ...byMajor };
    for (const name of ["npm", "npx"]) {
      const script = `${prefix}/lib/node_modules/npm/bin/${name}-cli.js`;
      if (machine.realPath(script)) programs[name] = script;
    }
    const paths = Object.values(byMajor).flatMap((path) => [
      path,
      ...librariesIn(prefixOf(path), machine),
    ]);
    return { name: "node", version, programs, paths };
  },
  registry: {
    variables:
      /^npm_config_((@.+:)?registry|\/\/.+|ca|cafile|strict[-_]ssl|(https[-_])?proxy|noproxy)$/i,
    // Read from the files, because `npm config` hides tokens.
    async read(machine) {
      const { env, home } = machine;
      const [globalFile = ""] = await machine.ask("npm", ["config", "get", "globalconfig"]);
      const userFile = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG ?? `${home}/.npmrc`;
      const text = `${machine.read(globalFile)}\n${machine.read(userFile)}`;
      const assignments = text.matchAll(/^[ \t]*([^\s;#=]+)[ \t]*=[ \t]*"?(.*?)"?\s*$/gm);
      return [...assignments].map(([, name = "", value = ""]) => [
        `npm_config_${name.replace(/^[\w-]+$/, (plain) => plain.replaceAll("-", "_"))}`,
        value.replace(/\$\{(\w+)\}/g, (_, variable: string) => env[variable] ?? ""),
      ]);
    },
  },
};
