// Reviews real commits with no model, and checks each verdict with the project's own test command.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import {
  candidatesIn,
  type Commit,
  HALVES,
  repositoriesIn,
  type Repository,
} from "./commits/choose.ts";
import { resultOf } from "./commits/claims.ts";
import { Observer } from "./commits/observe.ts";
import { Product } from "./commits/product.ts";
import { isFalse, reportOn, type Row } from "./commits/report.ts";
import { WorkingCopy } from "./commits/working-copy.ts";

/** A repository is given up after this many commits whose suite does not pass. */
const MOST_UNUSABLE = 8;

const command = new Command("commits")
  .description("It installs and runs the repositories' code on this machine, with no sandbox.")
  .argument("<dir>", "a folder of git repositories, which are only read")
  .option("--commits <number>", "how many to take from each repository", Number, 3)
  .option("--repository <name>", "only this one")
  .addOption(new Option("--half <name>", "only this half of the repositories").choices(HALVES))
  .option("--list", "choose the commits, and review none")
  .option(
    "--product <dir>",
    "the checkout of Code Jury to measure",
    join(import.meta.dirname, ".."),
  )
  .option("--results <dir>", "a run resumes from what is here", join(tmpdir(), "code-jury-bench"))
  .parse();
const options = command.opts<{
  commits: number;
  repository?: string;
  half?: Repository["half"];
  list?: boolean;
  product: string;
  results: string;
}>();

const folder = resolve(command.args[0] ?? "");
const repositories = (existsSync(folder) ? repositoriesIn(folder) : []).filter(
  ({ name, half }) => name === (options.repository ?? name) && half === (options.half ?? half),
);
if (repositories.length === 0) {
  command.error(`${folder} holds no such git repository. Clone some into it.`, { exitCode: 2 });
}
if (!Number.isInteger(options.commits) || options.commits < 1) {
  command.error("--commits takes a whole number, from 1.", { exitCode: 2 });
}

const results = resolve(options.results, "commits");
mkdirSync(results, { recursive: true });
const product = new Product(resolve(options.product));
const observer = new Observer(product, results);

function copyOf({ name, path }: Repository): WorkingCopy | undefined {
  try {
    return new WorkingCopy(path, join(results, "copies", name));
  } catch (error) {
    console.error(`${name} is passed over. ${(error as Error).message}`);
    return undefined;
  }
}

async function* usableCommits(name: string, copy: WorkingCopy): AsyncGenerator<Commit> {
  let [used, unusable] = [0, 0];
  for (const commit of candidatesIn(copy)) {
    if (used === options.commits || unusable === MOST_UNUSABLE) return;
    const objection = await observer.objectionTo(copy, commit);
    const note = objection ? `is passed over, since ${objection}` : commit.subject;
    console.error(`${name} ${commit.id.slice(0, 7)} ${note}`);
    if (objection) {
      unusable++;
      continue;
    }
    used++;
    yield commit;
  }
}

const rows: Row[] = [];
for (const repository of repositories) {
  const { name } = repository;
  const copy = copyOf(repository);
  if (!copy) continue;
  for await (const commit of usableCommits(name, copy)) {
    if (options.list) continue;
    for (const observation of await observer.observe(copy, commit)) {
      const result = resultOf(observation);
      console.error(`  ${observation.form}, ${observation.review.seconds} s. ${result}`);
      rows.push({
        repository: name,
        commit: commit.id,
        subject: commit.subject,
        result,
        ...observation,
      });
    }
  }
}

await product.close();

if (!options.list) {
  const rowsFile = join(results, `rows-${product.version}.json`);
  writeFileSync(rowsFile, JSON.stringify(rows, null, 1));
  console.log(`${reportOn(rows, product.version)}\n\nEvery verdict is in ${rowsFile}`);
  process.exitCode = Number(rows.some(isFalse));
}
