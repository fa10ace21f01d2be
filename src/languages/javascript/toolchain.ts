import { librariesIn, prefixOf, type Toolchain } from "../toolchain.ts";

export const toolchain: Toolchain = {
  async find(machine) {
    const { path: node, version } = machine.node;
    const prefix = prefixOf(node);
    const programs: Record<string, string> = { node };
    for (const name of ["npm", "npx"]) {
      const script = `${prefix}/lib/node_modules/npm/bin/${name}-cli.js`;
      if (machine.realPath(script)) programs[name] = script;
    }
    return { name: "node", version, programs, paths: [node, ...librariesIn(prefix, machine)] };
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
