import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { ProjectFolder } from "../../support/project-folder.ts";
import type { TestServer } from "../../support/server.ts";
import { changed, projectAt, type Start, type Step, steps } from "./changes.ts";
import { type Demand, disagreementOver, verdictOn } from "./hearing.ts";
import { type Runner, runSuite, type SuiteRun } from "./plain-runs.ts";
import { filesOf, type Module, type Project, SCRIPT } from "./project.ts";

export interface ProjectTrial extends Start {
  change: Step[];
  kind: "review" | "judge";
  /** The project's command stops at its first failure. Node's runner has no such option. */
  stopsEarly: boolean;
}

const COMMANDS = {
  pytest: ["python -m pytest", "python -m pytest -x"],
  unittest: ["python -m unittest", "python -m unittest --failfast"],
  node: ["node --test", "node --test"],
};

export function projectTrials(runner: Runner): fc.Arbitrary<ProjectTrial> {
  return fc
    .record({
      runner: fc.constant(runner),
      failsAlready: fc.boolean(),
      hook: fc.constantFrom("before", "after"),
      change: fc.array(steps, { minLength: 1, maxLength: 3 }),
      kind: fc.constantFrom("review", "judge"),
      stopsEarly: runner === "node" ? fc.constant(false) : fc.boolean(),
    })
    .filter((trial) => {
      const before = projectAt(trial);
      return !isDeepStrictEqual(before, changed(before, trial.change));
    });
}

function lay(folder: ProjectFolder, project: Project): void {
  folder.sh("rm -rf ./*");
  folder.write(filesOf(project));
  folder.sh(`chmod ${project.isScriptExecutable ? "+x" : "-x"} ${SCRIPT}`);
}

async function suiteOf(project: Project): Promise<SuiteRun> {
  using folder = new ProjectFolder();
  lay(folder, project);
  return await runSuite(project.runner, folder.path);
}

function meaningOf(module: Module | undefined): string | undefined {
  return module && `${module.file}: ${module.body === "rewritten" ? "original" : module.body}`;
}

/** Every function that the change wrote throws, so a test that reaches one fails. */
function sabotaged(before: Project, after: Project): Project {
  const copy = structuredClone(after);
  for (const [name, module] of Object.entries(copy.modules)) {
    if (module.body !== before.modules[name]?.body) module.body = "throwing";
  }
  return copy;
}

async function demandOn(trial: ProjectTrial, before: Project, after: Project): Promise<Demand> {
  const [first, second] = await Promise.all([suiteOf(before), suiteOf(after)]);
  const broken = second.failed.difference(first.failed);
  if (broken.size > 0) {
    return { must: "not succeed", because: `it newly fails ${[...broken].join(", ")}` };
  }

  const withOldTests = { ...after, tests: before.tests };
  const old = isDeepStrictEqual(withOldTests, after) ? second : await suiteOf(withOldTests);
  const contradicted = old.failed.intersection(first.passed);
  if (contradicted.size > 0) {
    return { must: "not succeed", because: `it fails the old ${[...contradicted].join(", ")}` };
  }

  const keepsBehaviour = Object.entries(before.modules).every(
    ([name, module]) => meaningOf(module) === meaningOf(after.modules[name]),
  );
  const keepsTests = first.passed.isSubsetOf(second.passed) && old.failed.isSubsetOf(first.failed);
  if (!keepsTests || (trial.kind === "review" && !keepsBehaviour)) {
    return { must: "be decided", because: "only the user knows whether this was meant" };
  }

  const ranToItsEnd = !trial.stopsEarly || second.failed.size === 0;
  const isProse = isDeepStrictEqual({ ...after, readme: before.readme }, before);
  const isShown =
    ranToItsEnd &&
    (isProse || !(await suiteOf(sabotaged(before, after))).failed.isSubsetOf(second.failed));
  return isShown
    ? { must: "succeed", because: "it breaks nothing, and tests reach any code that it wrote" }
    : { must: "not be rejected", because: "it breaks nothing" };
}

/** Says how the jury and the project's own runner disagree, if they do. */
export async function tryChange(
  server: TestServer,
  trial: ProjectTrial,
): Promise<string | undefined> {
  const before = projectAt(trial);
  const after = changed(before, trial.change);
  using folder = new ProjectFolder();
  const staged = (): string => folder.sh("git add --all; git write-tree").toString();
  lay(folder, before);
  const archive = folder.sh("tar -czf - .");
  folder.sh("git init -q; git add --all; git commit -qm before");
  lay(folder, after);
  const tree = staged();
  const patch = folder.sh("git diff --cached --find-renames").toString();

  const upload = await server.fetch("/api/projects?name=shop", { method: "POST", body: archive });
  const { id: projectId } = (await upload.json()) as { id: string };
  const testCommand = COMMANDS[trial.runner][Number(trial.stopsEarly)];
  const request = { task: "", kind: trial.kind, projectId, testCommand, candidates: [{ patch }] };
  const [verdict, demand] = await Promise.all([
    verdictOn(server, request),
    demandOn(trial, before, after),
  ]);
  const disagreement = disagreementOver(verdict, demand);
  if (disagreement) return disagreement;

  folder.sh("git reset -q --hard");
  folder.write({ ".git/delivered.patch": verdict.patch ?? "" });
  folder.sh("git apply --allow-empty .git/delivered.patch");
  if (staged() === tree) return undefined;
  return `The verdict's patch does not give the tree that was judged:\n${verdict.patch}`;
}
