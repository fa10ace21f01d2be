import { prefixOf, programsIn, type Toolchain } from "../toolchain.ts";

/** With the parts of their home folders that they need. Maven's `conf` may hold passwords too. */
const BUILD_TOOLS = {
  mvn: ["bin/m2.conf", "boot", "lib", "conf/logging", "conf/toolchains.xml"],
  gradle: ["lib"],
};

export const toolchain: Toolchain = {
  async find(machine) {
    const compiler = machine.findProgram("javac");
    const root = compiler && prefixOf(compiler);
    const release = root && machine.read(`${root}/release`);
    if (!release) return null;
    const programs = programsIn(`${root}/bin`, ["java", "javac"], machine);
    const paths = [root];
    for (const [name, parts] of Object.entries(BUILD_TOOLS)) {
      const program = machine.findProgram(name);
      const home = program && prefixOf(program);
      if (!home || machine.glob(`${home}/lib/{maven,gradle}-*.jar`).length === 0) continue;
      programs[name] = program;
      paths.push(program, ...parts.flatMap((part) => machine.glob(`${home}/${part}`)));
    }
    return {
      name: "java",
      version: /^JAVA_VERSION="(.*)"/m.exec(release)?.[1] ?? "unknown",
      programs,
      // Linux distributions keep their settings in /etc, behind links.
      paths: [
        ...paths,
        ...machine.glob("/etc/{java*,maven/m2.conf,maven/logging,maven/toolchains.xml}"),
      ],
    };
  },
  registry: {
    variables: /^JURY_MAVEN_SETTINGS$/,
    async read({ home, env, ...machine }) {
      const settings = machine
        .read(`${home}/.m2/settings.xml`)
        .replace(/\$\{env\.(\w+)\}/g, (_, name: string) => env[name] ?? "");
      return [["JURY_MAVEN_SETTINGS", settings]];
    },
  },
};
