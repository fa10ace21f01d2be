import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import { plainEnvironment } from "../../test/support/command.ts";
import { type Ecosystem, ecosystemOf } from "./ecosystems.ts";

const INSTALLED = ["/node_modules", "/.venv", "*.egg-info", "/target"];
const SECONDS = { install: 600, test: 120 };

export interface Commit {
  id: string;
  parent: string;
  subject: string;
  /** By its subject and its files. A fix must also have tests that fail before it. */
  sort: "fix" | "tidying";
  sources: string[];
  tests: string[];
}

export interface SuiteRun {
  passes: boolean;
  passed: string[];
  failed: string[];
  seconds?: number;
  /** The end of what a failing run printed. */
  complaint?: string;
}

/** The benchmark's own copy of a repository. The original is only ever fetched from. */
export class WorkingCopy {
  readonly folder: string;
  readonly head: string;
  readonly ecosystem: Ecosystem;

  constructor(original: string, folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    this.git("init", "--quiet");
    this.git("fetch", "--quiet", "--tags", "--force", "--update-shallow", original, "HEAD");
    this.head = this.git("rev-parse", "FETCH_HEAD");
    mkdirSync(join(folder, ".git/info"), { recursive: true });
    writeFileSync(join(folder, ".git/info/exclude"), [...INSTALLED, "/Cargo.lock"].join("\n"));
    this.lay(this.head);
    const ecosystem = ecosystemOf(folder);
    if (!ecosystem) throw new Error("It has no Python, npm, Go or Cargo manifest at its top.");
    this.ecosystem = ecosystem;
  }

  git(...args: string[]): string {
    const settings = ["-c", "core.quotePath=false", "-c", "core.autocrlf=false"];
    const options = { cwd: this.folder, stdio: "pipe", maxBuffer: 2 ** 28 } as const;
    return execFileSync("git", [...settings, ...args], options)
      .toString()
      .trimEnd();
  }

  /** Checks out `base`, with `tree` as its uncommitted change. */
  lay(base: string, tree = base): void {
    this.git("checkout", "--quiet", "--force", "--detach", base);
    this.git("clean", "-fdxq", ...INSTALLED.map((pattern) => `--exclude=${pattern}`));
    this.git("read-tree", "-u", "--reset", tree);
  }

  /** The code of one side of a commit, with the tests of the other. */
  mix({ sources, tests }: Commit, code: string, other: string): string {
    const inner = sources.filter(() => this.ecosystem.innerTests);
    const texts = inner.flatMap((path) => {
      const [own, theirs] = [this.#show(code, path), this.#show(other, path)];
      return own && theirs ? [[path, this.parted(own)[0] + this.parted(theirs)[1]] as const] : [];
    });
    this.lay(code);
    if (tests.length > 0) {
      this.git("--literal-pathspecs", "restore", "--staged", `--source=${other}`, "--", ...tests);
    }
    return this.edited(this.git("write-tree"), Object.fromEntries(texts));
  }

  edited(tree: string, files: Record<string, string>): string {
    this.lay(this.head, tree);
    for (const [path, content] of Object.entries(files)) {
      writeFileSync(join(this.folder, path), content);
      this.git("add", "--force", "--", path);
    }
    return this.git("write-tree");
  }

  /** A source file's code, and the tests that it ends in. */
  parted(source: string): [code: string, tests: string] {
    const at = this.ecosystem.innerTests?.exec(source)?.index ?? source.length;
    return [source.slice(0, at), source.slice(at)];
  }

  changesInnerTests({ id, parent }: Pick<Commit, "id" | "parent">, path: string): boolean {
    if (!this.ecosystem.innerTests) return false;
    return this.parted(this.#show(id, path))[1] !== this.parted(this.#show(parent, path))[1];
  }

  #show(tree: string, path: string): string {
    const exists = this.git("ls-tree", tree, "--", path) !== "";
    return exists ? `${this.git("show", `${tree}:${path}`)}\n` : "";
  }

  /** Undefined if git refuses the patch. */
  patched(base: string, patch: string): string | undefined {
    this.lay(this.head, base);
    writeFileSync(join(this.folder, ".git/delivered.patch"), patch);
    try {
      this.git("apply", "--index", ".git/delivered.patch");
    } catch {
      return undefined;
    }
    return this.git("write-tree");
  }

  /** Installs what `commit` needs. Says what went wrong, if anything did. */
  async install(commit: string): Promise<string | undefined> {
    const stamp = join(this.folder, ".git/installed");
    const manifests = this.git("ls-tree", commit, "--", ...this.ecosystem.manifests);
    if (manifests === "") return "It has no manifest.";
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === manifests) return undefined;
    // Each install is kept, since a resumed run comes back to it.
    if (existsSync(stamp))
      this.#copyPackages(this.folder, this.#shelf(readFileSync(stamp, "utf8")));
    rmSync(stamp, { force: true });
    this.lay(commit);
    if (existsSync(this.#shelf(manifests))) this.#copyPackages(this.#shelf(manifests), this.folder);
    else {
      const { succeeded, output } = await this.#shell(this.ecosystem.install, SECONDS.install);
      if (!succeeded) return output.slice(-500);
    }
    writeFileSync(stamp, manifests);
    return undefined;
  }

  #shelf(manifests: string): string {
    return join(this.folder, ".git/installs", createHash("sha256").update(manifests).digest("hex"));
  }

  #copyPackages(from: string, to: string): void {
    for (const name of ["node_modules", ".venv"].filter((each) => existsSync(join(from, each)))) {
      rmSync(join(to, name), { recursive: true, force: true });
      mkdirSync(to, { recursive: true });
      execFileSync("cp", ["-al", join(from, name), to]);
    }
  }

  /** Runs the project's own command. A failure counts only if a second run repeats it. */
  async runSuite(commit: string, tree: string): Promise<SuiteRun> {
    this.lay(commit, tree);
    if (!ecosystemOf(this.folder)) return { passes: false, passed: [], failed: [] };
    const run = () => this.#shell(this.ecosystem.test(this.folder), SECONDS.test);
    const began = performance.now();
    const first = await run();
    const seconds = Math.round(performance.now() - began) / 1000;
    const { succeeded, output } = first.succeeded ? first : await run();
    const named = (pattern: RegExp): string[] => [
      ...new Set(output.matchAll(pattern).map(([, name = ""]) => name)),
    ];
    return {
      passes: succeeded,
      seconds,
      passed: named(this.ecosystem.passed),
      failed: succeeded ? [] : named(this.ecosystem.failed),
      complaint: succeeded ? undefined : output.slice(-500),
    };
  }

  async #shell(command: string, seconds: number): Promise<{ succeeded: boolean; output: string }> {
    const child = spawn("sh", ["-ec", `exec 2>&1\n${command}`], {
      cwd: this.folder,
      env: plainEnvironment(),
      stdio: ["ignore", "pipe", "ignore"],
      // In a group of its own, so that the time limit also ends the runner's children.
      detached: true,
    });
    const timer = setTimeout(
      () => child.pid && process.kill(-child.pid, "SIGKILL"),
      seconds * 1000,
    );
    const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
    clearTimeout(timer);
    return { succeeded: child.exitCode === 0, output: stripVTControlCharacters(output) };
  }
}
