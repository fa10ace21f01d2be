import { changedPaths, compose, partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Test, TestBody } from "../../core/record/test.ts";
import { definitions } from "../../core/source/definitions.ts";
import { showInput, writtenSource } from "../../core/source/show-test.ts";
import { proberFor } from "../../languages/probers.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { ALONE } from "../probe/cells.ts";
import { nearest, testFilesIn } from "../probe/hosts.ts";
import { type Pin, pinOf, titled, withPins } from "../probe/pin.ts";
import { type Probe, ProbeRunner } from "../probe/runner.ts";
import { runSuite } from "../project/run-suite.ts";

const MOST_KEPT = 3;
const SUITE: Test = { id: "suite", origin: "project", body: { form: "suite", count: 0 } };
const NONE: ResultOf<"keep"> = { type: "keep", files: {}, before: { files: {}, formats: {} } };

/**
 * Writes a fix's reproductions into the file of tests that is nearest to it. They are kept only if
 * the suite then passes as it would be delivered, and they fail without the fix.
 */
export async function keep(spec: SpecOf<"keep">, context: CheckContext): Promise<ResultOf<"keep">> {
  const { workspace, baseline } = spec;
  const { mainFile } = workspace;
  const prober = proberFor([mainFile]);
  if (!prober) return NONE;
  const fix = partOf(spec);
  const project = new WorkspaceFiles(context.projects, workspace);
  const runner = new ProbeRunner(workspace, context, prober, await testFilesIn(project, prober));
  const code = fix.files[mainFile] ?? (await project.readText(mainFile)) ?? "";
  const bodies = spec.tests.slice(0, MOST_KEPT);
  const words = new Set(bodies.flatMap((body) => showInput(body).match(/[\w$]+/g) ?? []));
  const names = definitions(mainFile, code).map(({ name }) => name);
  const called = names
    .flatMap((name) => name.split(".").at(-1) ?? [])
    .filter((name) => words.has(name));
  const path = nearest(runner.tests, changedPaths(fix), called).find((each) =>
    runner.read(runner.tests[each] ?? "").places.some(({ add }) => add),
  );
  if (path === undefined) return NONE;

  const source = runner.tests[path] ?? "";
  const { file, places } = runner.read(source);
  const tests = places.filter(({ role, add }) => role === "test" && add);
  const beside =
    tests.findLast(({ body }) => called.some((name) => file.text(body).includes(`${name}(`))) ??
    tests.at(-1);
  const within = { path, test: beside?.name ?? "" };
  const imports =
    prober.importing?.(
      names.filter((name) => words.has(name)),
      mainFile,
      { path, source },
    ) ?? [];

  const pinned = async (body: TestBody): Promise<Pin | undefined> => {
    const [setup, call] =
      body.form === "call" ? [body.setup, body.call] : [undefined, showInput(body)];
    const probe: Probe = { setup: [...imports, ...(setup ? [setup] : [])], call, within };
    const written = isAnalysed(workspace.language) ? writtenSource(body) : undefined;
    if (written !== undefined) return titled(probe, [...imports, written.trim()].join("\n"));
    const [sight] = body.form === "call" ? await runner.sights(fix, [probe], ALONE) : [];
    // A reproduction that expected nothing is held to what the fix does.
    return sight && pinOf(runner, probe, sight, false);
  };
  const pins = (await Promise.all(bodies.map(pinned))).filter((pin) => pin !== undefined);
  if (pins.length === 0) return NONE;

  const files = withPins(runner, fix, pins);
  const delivered = { ...compose(fix, { files }), tests: [SUITE], baseline, fresh: false };
  const run = await runSuite({ type: "validate", workspace, ...delivered }, context);
  const { cells, effect, suite } = run.type === "validate" ? run.evidence : {};
  const isProving = effect?.proving.some(
    ({ name }) => suite?.basis === "exit-status" || pins.some(({ tag }) => name.includes(tag)),
  );
  if (cells?.[SUITE.id]?.status !== "pass" || !isProving) return NONE;
  return { type: "keep", files, before: await project.open([path]) };
}
