import { librariesIn, prefixOf, type Toolchain } from "../toolchain.ts";

/** project/install/store.py holds an install to the same. */
const OLDEST_PIP = 22;
const WHERE = `import sys
print(getattr(sys, "_base_executable", sys.executable), sys.version.split()[0], sep="\\n")`;
const NEWEST_PIP = `def release(name, version):
    try: return int(version(__import__(name)).split(".")[0])
    except Exception: return 0
own = release("pip", lambda pip: pip.__version__)
print(own if own >= ${OLDEST_PIP} else max(own, release("ensurepip", lambda bundled: bundled.version())))`;

function lackOfPip(python: string, release: string): string {
  const [cause, remedy] =
    release === "0"
      ? ["no pip", "On Debian or Ubuntu, run `sudo apt install python3-pip`"]
      : [
          `pip ${release}, where ${OLDEST_PIP} is needed`,
          "Upgrade it outside any virtualenv and without --user, or put a newer Python first on the PATH",
        ];
  return `No Python package can be installed, since ${python} has ${cause}. ${remedy}, and start again.`;
}

export const toolchain: Toolchain = {
  // Python is asked where it lives, since the PATH may lead to a shim or a virtual environment.
  async find(machine) {
    const [executable, version] = await machine.ask("python3", ["-I", "-c", WHERE]);
    const python = executable && machine.realPath(executable);
    if (!python || !version) return null;
    const paths = [python, ...librariesIn(prefixOf(python), machine)];
    const [pip = "0"] = await machine.ask(python, ["-I", "-c", NEWEST_PIP]);
    const gap = Number(pip) >= OLDEST_PIP ? undefined : lackOfPip(python, pip);
    return { name: "python", version, programs: { python3: python, python }, paths, gap };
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
