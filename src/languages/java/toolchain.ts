import { prefixOf, programsIn, type Toolchain } from "../toolchain.ts";

export const toolchain: Toolchain = {
  async find(machine) {
    const compiler = machine.findProgram("javac");
    const root = compiler && prefixOf(compiler);
    const release = root && machine.read(`${root}/release`);
    if (!release) return null;
    return {
      name: "java",
      version: /^JAVA_VERSION="(.*)"/m.exec(release)?.[1] ?? "unknown",
      programs: programsIn(`${root}/bin`, ["java", "javac"], machine),
      // Linux distributions keep a JDK's settings in /etc, behind links.
      paths: [root, ...machine.glob("/etc/java*")],
    };
  },
};
