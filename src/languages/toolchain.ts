/** A language's programs as this machine has them. */
export interface Tool {
  name: string;
  version: string;
  /** Real paths, by the name that a command uses. */
  programs: Record<string, string>;
  /** What the programs need to read. Never a whole prefix, which may be the user's home. */
  paths: string[];
  /** What it cannot do as it is installed, with the remedy. */
  gap?: string;
}

/** What a toolchain may ask of the machine that the sandbox is on. */
export interface Machine {
  env: Record<string, string | undefined>;
  home: string;
  /** The Node that Code Jury itself runs on. */
  node: { path: string; version: string };
  /** The lines that a program prints, or none when it is missing or fails. */
  ask(program: string, args: string[], env?: Record<string, string>): Promise<string[]>;
  /** The real path of a program on the PATH. */
  findProgram(name: string): string | null;
  /** Null when nothing is there. */
  realPath(path: string): string | null;
  /** Empty when nothing is there. */
  read(path: string): string;
  glob(pattern: string): string[];
}

export interface Toolchain {
  find(machine: Machine): Promise<Tool | null>;
  /** Where its packages come from. */
  registry?: {
    /** Only variables that say so: any other could move or break an install. */
    variables: RegExp;
    /** The user's settings, as variables. */
    read(machine: Machine): Promise<[string, string][]>;
  };
}

/** With the headers, against which a package that has no binary is compiled. */
export function librariesIn(prefix: string, machine: Machine): string[] {
  const folders = ["lib", "lib64", "include", "share/zoneinfo"];
  return folders.map((folder) => `${prefix}/${folder}`).filter((path) => machine.realPath(path));
}

export function programsIn(folder: string, names: string[], machine: Machine): Tool["programs"] {
  const found = names.flatMap((name) => {
    const path = machine.realPath(`${folder}/${name}`);
    return path ? [[name, path] as const] : [];
  });
  return Object.fromEntries(found);
}

/** The folder that holds a program's `bin`. */
export function prefixOf(program: string): string {
  return program.split("/").slice(0, -2).join("/");
}
