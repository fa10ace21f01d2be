import { compose } from "../../core/patch/change.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Evidence } from "../../core/record/evidence.ts";
import type { Change, Files } from "../../core/record/files.ts";
import type { Test } from "../../core/record/test.ts";
import { type ChangedCode, heartOf, isReached } from "../../core/source/changed-code.ts";
import { definitions } from "../../core/source/definitions.ts";
import { showInput } from "../../core/source/show-test.ts";
import { isAnalysed, syntaxOf } from "../../languages/syntaxes.ts";
import type { CheckContext } from "../context.ts";
import { validate } from "../validate/validate.ts";
import { withFaults } from "./planted-fault.ts";
import { NOT_SEEN, type Sighting, sightByFaults } from "./sighting.ts";

/** Tests that are source code, and where they run. */
export interface Snippets {
  workspace: Workspace;
  tests: Test[];
  context: CheckContext;
}

export async function evidenceOn(
  { workspace, tests, context }: Snippets,
  change: Change,
): Promise<Evidence> {
  const spec = { type: "validate", workspace, tests, fresh: false, ignoresTypes: true } as const;
  return (await validate({ ...spec, ...change }, context)).evidence;
}

/** What some tests, none of which the change fails, run of it. */
export async function sightBySnippets(
  snippets: Snippets,
  change: Change,
  changed: ChangedCode[],
): Promise<Sighting> {
  const { workspace, tests } = snippets;
  if (tests.length === 0 || changed.length === 0) return NOT_SEEN;
  const { cells, coverage } = await evidenceOn(snippets, change);
  const heart = heartOf(changed);
  if (isAnalysed(workspace.language)) {
    return {
      isReached: heart.some((code) => isReached(code, coverage)),
      coverage,
      isPartial: false,
    };
  }
  if (Object.keys(withFaults(change.files, heart)).length === 0) {
    const isCalled = heart.some((code) => isCalledBy(snippets, change.files, code));
    return { isReached: isCalled, coverage: [], isPartial: isCalled };
  }
  return sightByFaults(change.files, changed, async (files) => {
    const faulty = await evidenceOn(snippets, compose(change, { files }));
    return tests.some(({ id }) => {
      const [cell, other] = [cells[id], faulty.cells[id]];
      if (other?.behaviour.exception?.type === "CompileError") return false;
      return cell?.status !== other?.status || cell?.key !== other?.key;
    });
  });
}

/** A query has no place for a fault, and nor has a function on one line. Each runs whole when a test calls it. */
function isCalledBy(
  { workspace, tests }: Snippets,
  files: Files,
  { path, lines }: ChangedCode,
): boolean {
  if (syntaxOf(workspace.language).tables) return path === workspace.mainFile;
  const span = definitions(path, files[path] ?? "").findLast(({ startLine, endLine }) =>
    lines.some((line) => startLine <= line && line <= endLine),
  );
  const name = span?.name.split(".").at(-1);
  return tests.some(({ body }) =>
    showInput(body)
      .split(/\W+/)
      .includes(name ?? " "),
  );
}
