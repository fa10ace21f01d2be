import { type Random, shuffled } from "../../core/random.ts";
import { splitFences } from "../../core/read/replies/fences.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { dedent, type Replacement, replaceRanges } from "../../core/source/lines.ts";
import { descendants } from "../../core/source/syntax-tree.ts";
import { type Place, PROBE_LOG, type ProbeSource } from "../../languages/prober.ts";
import { pick } from "../search/dice.ts";
import { Parsed } from "./nodes.ts";
import type { Probe, ProbeRunner } from "./runner.ts";
import { SeedCutter } from "./seeds.ts";
import { fieldsIn } from "./sight.ts";
import { type Site, SiteFinder } from "./sites.ts";

/** A site's number holds its file and its offset there. */
const FILE_STEP = 1_000_000;
const GUESSES = 6;

interface Harvested {
  path: string;
  file: Parsed;
  places: Place[];
  sites: Site[];
  cutter: SeedCutter;
}

/**
 * The calls that these files of tests make, each with its set-up, as probes. Where the arguments
 * come from tables, fixtures or files, one run on `version` tells their values.
 */
export async function harvest(
  runner: ProbeRunner,
  sources: Files,
  version: Change | undefined,
  random: Random,
): Promise<Probe[][]> {
  const files = Object.entries(sources).map(([path, source]): Harvested => {
    const { file, places } = runner.read(source);
    const sites = new SiteFinder(file, places).sites();
    return { path, file, places, sites, cutter: new SeedCutter(file, runner.prober) };
  });
  const notes = version ? await noteArguments(runner, files, version) : [];
  return files.flatMap((each, index) => {
    const own = Map.groupBy(notes, ([site]) => Math.floor(site / FILE_STEP)).get(index) ?? [];
    const local = own.map(([site, source]): [number, string] => [site % FILE_STEP, source]);
    return each.sites.flatMap((site) => {
      const seeds = each.cutter.seedsAt(site, local);
      if (seeds.length === 0 && !runner.prober.note) seeds.push(...guessedAt(each, site, random));
      return homesOf(site.place, each, files).map((within) =>
        seeds.map((seed) => ({ ...seed, within })),
      );
    });
  });
}

async function noteArguments(
  runner: ProbeRunner,
  files: Harvested[],
  version: Change,
): Promise<[site: number, source: string][]> {
  const { prober } = runner;
  const written: Files = {};
  const paths: string[] = [];
  for (const [index, { path, file, sites, cutter }] of files.entries()) {
    const nodes = new Map(
      sites
        .flatMap((site) => cutter.argumentsAt(site))
        .map((node) => [`${node.from} ${node.to}`, node]),
    );
    const outermostFirst = [...nodes.values()].sort((a, b) => a.from - b.from || b.to - a.to);
    const edits = outermostFirst.flatMap(({ from, to }): Replacement[] => {
      const text = prober.note?.(index * FILE_STEP + from);
      return text
        ? [
            { from, to: from, text },
            { from: to, to, text: ")" },
          ]
        : [];
    });
    if (edits.length === 0) continue;
    paths.push(path);
    Object.assign(written, prober.withRuntime({ path, source: replaceRanges(file.source, edits) }));
  }
  if (paths.length === 0) return [];
  const { result } = await runner.run(
    version,
    written,
    files.map(({ path }) => path),
    false,
  );
  return fieldsIn(result.collected[PROBE_LOG] ?? "").map(([, site, source = ""]) => [
    Number(site),
    source,
  ]);
}

/** Where no run can tell the arguments, the literals of the same function stand in, or else those of the file. */
function guessedAt({ file, cutter }: Harvested, site: Site, random: Random): ProbeSource[] {
  const literalsIn = (node = file.root): string[] =>
    descendants(node).flatMap((each) => (file.is(each, "string", "number") ? file.text(each) : []));
  const pool = site.place.role === "test" ? literalsIn(site.place.body) : literalsIn();
  const offsets = cutter
    .argumentsAt(site)
    .filter((node) => file.uses(node).some((name) => site.unbound.includes(name)));
  return shuffled(pool, random)
    .slice(0, GUESSES)
    .flatMap((first) => {
      const like = pool.filter((other) => /^\d/.test(other) === /^\d/.test(first));
      const values = new Map(
        offsets.map(({ from }, at) => [from, (at > 0 && pick(random, like)) || first]),
      );
      return cutter.seedAt(site, values) ?? [];
    });
}

/** The tests of a mixin run in the classes that inherit them. */
function homesOf(
  { name, home }: Place,
  { path }: Harvested,
  files: Harvested[],
): Probe["within"][] {
  const owner = name.includes(".") ? name.split(".")[0] : undefined;
  const heirs = files.flatMap((each) =>
    each.places.flatMap((place) =>
      owner && place.inherits?.includes(owner) ? { path: each.path, test: place.name } : [],
    ),
  );
  return heirs.length > 0 ? heirs : [{ path, test: home }];
}

/** The calls in the code that some words quote, as probes for the top level of a file of tests. */
export function quotedIn(
  runner: ProbeRunner,
  words: string,
  code: string[],
  path: string,
): Probe[][] {
  const { prober } = runner;
  const parts = splitFences(words);
  const blocks = parts.flatMap((part) =>
    part.kind === "code"
      ? part.code
      : [
          ...(part.text.match(/(?<=`)[^`\n]+\)(?=`)/g) ?? []),
          ...(part.text.match(/(^ *(>>>|\.\.\.) .*\n?)+/gm) ?? []),
        ],
  );
  return [...blocks, ...code].flatMap((block) => {
    const prompted = block.match(/(?<=^ *(>>>|\.\.\.|>) ).*/gm)?.join("\n");
    const lines = dedent(prompted ?? block).split("\n");
    // A module's imports cannot stand in a function, and the file has its own.
    const source = lines
      .filter((line) => !/^import .* from |\brequire\(|^(use|package) /.test(line))
      .join("\n");
    const file = new Parsed(
      prober.grammar,
      source.replace(/^(print|console\.log|fmt\.Println)\((.*)\);?$/gm, "$2"),
    );
    const place: Place = { name: "", role: "test", body: file.root, supplied: [], home: "" };
    const cutter = new SeedCutter(file, prober);
    return new SiteFinder(file, [place])
      .sites()
      .map((site) =>
        cutter.seedsAt(site, []).map((seed) => ({ ...seed, within: { path, test: "" } })),
      );
  });
}
