import type { Toolchain } from "../toolchain.ts";

/** Asking must not start the download of a toolchain. */
const LOCAL = { GOTOOLCHAIN: "local" };

export const toolchain: Toolchain = {
  async find(machine) {
    const [root, version] = await machine.ask("go", ["env", "GOROOT", "GOVERSION"], LOCAL);
    const go = root && machine.realPath(`${root}/bin/go`);
    if (!go || !version) return null;
    const paths = [go, machine.realPath(root) ?? root];
    return { name: "go", version: version.replace(/^go/, ""), programs: { go }, paths };
  },
  registry: {
    variables: /^GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE)$/,
    async read(machine) {
      const lines = await machine.ask("go", ["env", "-json"], LOCAL);
      return Object.entries(JSON.parse(lines.join("") || "{}") as Record<string, string>);
    },
  },
};
