import { partOf } from "../../core/patch/change.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { Cell, Evidence } from "../../core/record/evidence.ts";
import type { TestBody } from "../../core/record/test.ts";
import { proberFor } from "../../languages/probers.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { testFilesIn } from "./hosts.ts";
import { type Probe, ProbeRunner } from "./runner.ts";
import { cellOf } from "./sight.ts";

export const ALONE = { eachMs: 2000, allMs: 10_000, repeats: 2, isApart: true };

export function bodyOf({ setup, call, within }: Probe): TestBody {
  return { form: "call", setup: setup.join("\n") || undefined, call, within };
}

export function probeOf(body: TestBody): Probe | undefined {
  if (body.form !== "call" || !body.within) return undefined;
  return { setup: body.setup ? [body.setup] : [], call: body.call, within: body.within };
}

/** The cells of the spec's tests that are probes. */
export async function runProbes(
  spec: SpecOf<"validate">,
  context: CheckContext,
): Promise<Evidence["cells"]> {
  const tests = spec.tests.flatMap(({ id, body }) => {
    const probe = probeOf(body);
    return probe ? { id, body, probe } : [];
  });
  const prober = proberFor(tests.map(({ probe }) => probe.within.path));
  if (!prober) return {};
  const hosts = await testFilesIn(new WorkspaceFiles(context.projects, spec.workspace), prober);
  const runner = new ProbeRunner(spec.workspace, context, prober, hosts);
  const sights = await runner.sights(
    partOf(spec),
    tests.map(({ probe }) => probe),
    ALONE,
  );
  return Object.fromEntries(
    tests.map(({ id, body }, at) => [id, judged(body, cellOf(sights[at]))]),
  );
}

/** A probe expects something only once a ruling has said which of its results is right. */
function judged(body: TestBody, cell: Cell): Cell {
  if (body.form !== "call" || (body.expected ?? body.raises) === undefined) return cell;
  const { value, exception } = cell.behaviour;
  if (value === body.expected && exception?.type === body.raises)
    return { ...cell, status: "pass" };
  return cell.status === "ran" ? { ...cell, status: "wrong" } : cell;
}
