import { librariesIn, prefixOf, type Toolchain } from "../toolchain.ts";

export const toolchain: Toolchain = {
  // Python is asked where it lives, since the PATH may lead to a shim or a virtual environment.
  async find(machine) {
    const script = "import sys; print(sys._base_executable, sys.version.split()[0], sep='\\n')";
    const [executable, version] = await machine.ask("python3", ["-I", "-c", script]);
    const python = executable && machine.realPath(executable);
    if (!python || !version) return null;
    const paths = [python, ...librariesIn(prefixOf(python), machine)];
    return { name: "python", version, programs: { python3: python, python }, paths };
  },
  registry: {
    variables:
      /^PIP_((EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|(CLIENT_)?CERT|PROXY|(DEFAULT_)?TIMEOUT)$/,
    async read(machine) {
      const lines = await machine.ask("python3", ["-I", "-m", "pip", "config", "list"]);
      return lines.flatMap((line) => {
        const [, name, value] = /^(?:global|install)\.([\w-]+)='(.*)'$/.exec(line) ?? [];
        if (!name || !value) return [];
        return [
          [`PIP_${name.toUpperCase().replaceAll("-", "_")}`, value.replaceAll("\\n", " ").trim()],
        ];
      });
    },
  },
};
