import type { Workspace } from "../../core/record/check.ts";
import type { Change, Files } from "../../core/record/files.ts";
import type { Within } from "../../core/record/test.ts";
import { type Replacement, replaceRanges } from "../../core/source/lines.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import {
  type Place,
  PROBE_LOG,
  type ProbeLimits,
  type Prober,
  type ProbeSource,
  type Sight,
} from "../../languages/prober.ts";
import { runnerOfPath } from "../../languages/runners.ts";
import type { CheckContext } from "../context.ts";
import { type InstalledTree, installTree } from "../project/installed-tree.ts";
import { runTests, type TestRun } from "../project/run-tests.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import { refusalIn } from "../run/refused.ts";
import { idleBeside } from "./hosts.ts";
import { Parsed } from "./nodes.ts";
import { isError, sightsIn } from "./sight.ts";

const RUN_MS = 90_000;
/** A compiler names its errors of one kind only once those of another are gone. */
const COMPILES = 4;
const PLACE_IN_FILE = /(?:^|--> )(?:\.\/)?(\S+?\.\w+):(\d+):\d+/gm;

export interface Probe extends ProbeSource {
  within: Within;
}

export interface How extends ProbeLimits {
  /** Laid over the version, for runs that note what they reach. */
  marked?: Files;
  /** Each probe is a test of its own, with fresh fixtures. */
  isApart?: boolean;
}

/** Runs probes on versions of a project, inside its own tests and by its own command. */
export class ProbeRunner {
  readonly prober: Prober;
  /** As they are before any change, so that every version meets the same ones. */
  readonly tests: Files;
  readonly #workspace: Workspace;
  readonly #context: CheckContext;
  readonly #trees = new Map<Change, Promise<InstalledTree>>();
  readonly #files = new Map<string, { file: Parsed; places: Place[] }>();

  constructor(workspace: Workspace, context: CheckContext, prober: Prober, tests: Files) {
    this.#workspace = workspace;
    this.#context = context;
    this.prober = prober;
    this.tests = tests;
  }

  read(source: string): { file: Parsed; places: Place[] } {
    const known = this.#files.get(source);
    if (known) return known;
    const file = new Parsed(this.prober.grammar, source);
    const read = { file, places: this.prober.places(file.root, source) };
    this.#files.set(source, read);
    return read;
  }

  /** The place that a probe names, or else the nearest that can take a test. */
  placeOf(source: string, { test }: Within): Place | undefined {
    const open = this.read(source).places.filter(({ add }) => add);
    return open.find(({ name }) => name === test) ?? open[0];
  }

  /** What each probe does. Undefined where it did not compile, had no time, was stopped by the sandbox, or varies from run to run. */
  async sights(version: Change, probes: Probe[], how: How): Promise<(Sight | undefined)[]> {
    let live = probes.map((probe, id) => ({ ...probe, id }));
    let { marked } = how;
    for (let tries = COMPILES; live.length > 0 && tries > 0; tries--) {
      const files = this.#written(version, live, { ...how, marked });
      const paths = [...new Set(live.map(({ within }) => within.path))];
      const { result } = await this.run(version, files, paths, true);
      const sights = sightsIn(result.collected[PROBE_LOG] ?? "");
      for (const [id, sight] of sights)
        if (isError(sight) && refusalIn(sight.text, result)) sights.delete(id);
      const refused = refusedIn(`${result.stdout}\n${result.stderr}`, files);
      if (this.prober.isCompiled && refused.size > 0)
        live = live.filter(({ id }) => !refused.has(id));
      else if (sights.size === 0 && marked) marked = undefined;
      else return probes.map((_, id) => sights.get(id));
    }
    return probes.map(() => undefined);
  }

  /** One run of the project's command on these files of tests alone. */
  async run(version: Change, files: Files, paths: string[], probesOnly: boolean): Promise<TestRun> {
    const tree = await this.#treeOf(version);
    const { readText } = tree.project;
    const { testCommand = "", limits } = this.#workspace;
    const invocation = await this.prober.invocation(testCommand, { paths, probesOnly, readText });
    const idle = idleBeside({ ...this.tests, ...this.#testsIn(version) }, paths, this.prober);
    // A command refuses to start without a file that it names.
    const emptied = idle.filter(
      (path) => invocation.command.includes(path) || path in tree.overlay.files,
    );
    const overlay = {
      ...tree.overlay,
      removed: [...(tree.overlay.removed ?? []), ...idle],
      files: {
        ...tree.overlay.files,
        ...Object.fromEntries(emptied.map((path) => [path, ""])),
        ...files,
      },
    };
    const workspace = { ...this.#workspace, limits: { ...limits, timeoutMs: RUN_MS } };
    const request = { workspace, tree: { ...tree, overlay }, ...invocation, collect: [PROBE_LOG] };
    return runTests(request, this.#context.sandbox);
  }

  /** A file of tests as it was, around the version's own code where it holds both. */
  hostIn(version: Pick<Change, "files">, path: string): string {
    const [own, original] = [version.files[path], this.tests[path]];
    if (original === undefined || own === undefined || isTestFile(path))
      return original ?? own ?? "";
    return runnerOfPath(path)?.withTestsOf?.(own, original) ?? own;
  }

  #testsIn({ files }: Change): Files {
    const isTests = ([path, source]: [string, string]): boolean =>
      this.prober.sourcePath.test(path) && this.prober.mayHoldTests(path, source);
    return Object.fromEntries(Object.entries(files).filter(isTests));
  }

  #written(version: Change, probes: (Probe & { id: number })[], how: How): Files {
    const files: Files = { ...how.marked };
    for (const [path, own] of Map.groupBy(probes, ({ within }) => within.path)) {
      const source = this.hostIn({ files: { ...version.files, ...how.marked } }, path);
      const groups = Map.groupBy(own, ({ within, id }) => (how.isApart ? id : within.test));
      const added = [...groups.values()].flatMap((group): Replacement[] => {
        const [first] = group;
        const allMs = how.isApart
          ? how.allMs
          : Math.ceil((how.allMs * group.length) / probes.length);
        const body = this.prober.run(group, { ...how, allMs });
        const edit = first && this.placeOf(source, first.within)?.add?.(`jury${first.id}`, body);
        return edit ? [edit] : [];
      });
      const off = this.read(source).places.flatMap((place) => place.off ?? []);
      const written = replaceRanges(source, [...off, ...added]);
      Object.assign(files, this.prober.withRuntime({ path, source: written }));
    }
    return files;
  }

  #treeOf(version: Change): Promise<InstalledTree> {
    const install = async (): Promise<InstalledTree> => {
      const tree = await installTree(this.#workspace, this.#context, version);
      if (tree.type === "unavailable") throw new Unavailable(tree.fault);
      return tree;
    };
    const tree = this.#trees.get(version) ?? install();
    this.#trees.set(version, tree);
    return tree;
  }
}

/** The probes in which a compiler's output places an error. */
function refusedIn(output: string, files: Files): Set<number> {
  const errors = output
    .split(/^(?=error\b|warning\b)/m)
    .filter((part) => !part.startsWith("warning"))
    .join("");
  const owners = new Map<string, (number | undefined)[]>();
  for (const [path, text] of Object.entries(files)) {
    let owner: number | undefined;
    const lines = text.split("\n").map((line) => {
      const [, tag] = /^\s*\/\* probe (\w+)/.exec(line) ?? [];
      if (tag) owner = tag === "end" ? undefined : Number(tag);
      return owner;
    });
    owners.set(path, lines);
  }
  const refused = [...errors.matchAll(PLACE_IN_FILE)].flatMap(([, named = "", line]) => {
    const path = [...owners.keys()].find((each) => `/${each}`.endsWith(`/${named}`));
    return owners.get(path ?? "")?.[Number(line) - 1] ?? [];
  });
  return new Set(refused);
}
