import { librariesIn, programsIn, type Toolchain } from "../toolchain.ts";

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
};
