import type { Requirements, TaskResult } from "../core/api/tasks.ts";
import type { Check, CheckResult, ResultOf, SpecOf } from "../core/record/check.ts";
import type { Cell } from "../core/record/evidence.ts";
import type { Change, Project } from "../core/record/files.ts";
import type { TestBody } from "../core/record/test.ts";
import type { Masker } from "../core/secrets/masker.ts";
import type { ProjectStore } from "../projects/contract.ts";
import type { CheckContext } from "./context.ts";
import type { CheckAgentBinding } from "./queue/messages.ts";

/** All that the queue, the agents and the tasks API know about one type of check. */
export interface CheckType<Type extends Check["type"]> {
  /** It may throw `Unavailable`, or a `SandboxFault` for the Workflow to try again. */
  run(spec: SpecOf<Type>, context: CheckContext): Promise<ResultOf<Type | "unavailable">>;
  /** The agent that takes it, and with that the Workflow. */
  agent(spec: SpecOf<Type>): CheckAgentBinding;
  /** Without this, its results are never cached. */
  cache?: {
    /** Whether another run should give the same result: no fault, no time-out and nothing flaky. */
    isRepeatable(result: ResultOf<Type>): boolean;
    isBypassed?(spec: SpecOf<Type>): boolean;
    /** All that its result on a project depends on, where that is less than the spec. */
    identity?(spec: SpecOf<Type>, project: Project, store: ProjectStore): Promise<unknown>;
  };
  /** Edits out what the code made of a secret. Any result that quotes a run's output needs it. */
  hideDerived?(result: ResultOf<Type>, spec: SpecOf<Type>, hider: Hider): Promise<void>;
  /** For the types that a task of the API can run. */
  task?: {
    result(result: ResultOf<Type>, requirements: Requirements): TaskResult;
    /** Whether the sandbox failed on a part of it, which a task would report as wrong code. */
    isPartial?(result: ResultOf<Type>): boolean;
  };
}

/** The result of a check that ran. */
export type CheckEvidence = ResultOf<Check["type"]>;

interface Observed {
  body: TestBody;
  cell: Cell | undefined;
}

/** Runs a check's tests again on the masked tree, to learn what depends on a secret. */
export interface Hider {
  masker: Masker;
  runMasked(spec: SpecOf<"validate">): Promise<CheckResult>;
  /** Leaves in each cell only what the masked run also shows. */
  hideInCells(
    observed: Observed[],
    options?: { change?: Change; mainFile?: string; checksTypes?: boolean },
  ): Promise<void>;
}
