import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Api } from "../client/api.ts";
import { TaskView } from "../core/api/tasks.ts";
import { setUpFault } from "../core/case/set-up-fault.ts";
import { duration } from "../core/present/quantities.ts";
import { counted, listed } from "../core/present/text.ts";
import type { SuiteRun } from "../core/record/evidence.ts";
import { Project } from "../core/record/files.ts";
import { isOwnServer } from "./filing.ts";
import { ownEnvironment } from "./own-environment.ts";
import type { LocalProject } from "./project.ts";
import { upload, workingSnapshot } from "./snapshot.ts";

export type Note = [level: "ok" | "warning" | "fault", text: string];

const POLL_MS = 250;
const MOST_NAMED = 3;

/** Runs the project's tests as a case would, on the files as they are on disk. */
export async function checkTests(api: Api, project: LocalProject): Promise<Note[]> {
  const snapshot = await workingSnapshot(project);
  if (snapshot.size === 0) return [];
  const projectId = await upload(api, project, snapshot);
  const path = `/api/projects/${projectId}`;
  try {
    const stored = await api.get(path, Project);
    const testCommand = project.config.testCommand ?? stored.testCommand;
    if (!testCommand)
      return [["warning", "None found. Name their command as `testCommand` in jury.config.json."]];
    const environment = (await isOwnServer(api, undefined))
      ? ownEnvironment(project.root, snapshot)
      : undefined;
    const { result, error } = await finished(api, {
      type: "testing",
      projectId,
      testCommand,
      environment,
    });
    const lacking = stored.leftOut
      .filter(({ reason }) => reason === "submodule")
      .map((each) => each.path);
    const notes: Note[] =
      result && "results" in result ? describe(result) : [["fault", error?.message ?? ""]];
    if (lacking.length > 0) {
      notes.push([
        "warning",
        `Not checked out: ${listed(lacking)}. Run \`git submodule update --init\`.`,
      ]);
    }
    return notes;
  } finally {
    await api.send("DELETE", path);
  }
}

async function finished(api: Api, request: object): Promise<TaskView> {
  const { taskId } = await api.post("/api/orchestrate", z.object({ taskId: z.string() }), request);
  for (;;) {
    const task = await api.get(`/api/tasks/${taskId}`, TaskView);
    if (task.status === "completed" || task.status === "failed") return task;
    await sleep(POLL_MS);
  }
}

function describe(suite: SuiteRun): Note[] {
  const { results, ms = 0, notes = [] } = suite;
  const command = `\`${suite.command}\``;
  const fault = setUpFault(suite);
  if (fault)
    return [
      [
        "fault",
        `None passes under ${command}${fault.cause ? `: ${fault.cause}` : ""}. ${fault.remedy}`,
      ],
    ];

  const named = (status: string): string[] =>
    results.filter((each) => each.status === status).map(({ name }) => name);
  const unsteady = [...named("fail"), ...named("flaky")];
  const passed = suite.passes ?? named("pass").length;
  const summary =
    suite.basis === "report"
      ? `${passed} of ${counted(passed + unsteady.length, "test")} passed under ${command}, in ${duration(ms)}`
      : `${command} ends with status 0, in ${duration(ms)}, and gives no result for each test`;
  const cautions = [
    suite.isTooLong &&
      `${command} was stopped after ${duration(ms)}, so a case runs only the test files near its change.`,
    suite.stopped &&
      !suite.isTooLong &&
      `${command} was stopped at a limit. Give a \`testCommand\` that ends.`,
    unsteady.length > 0 &&
      `Failing or flaky, and held against no change: ${listed(unsteady, MOST_NAMED)}.`,
    ...notes,
  ];
  return [
    ...(passed > 0 ? [["ok", summary] satisfies Note] : []),
    ...cautions.flatMap((text): Note[] => (text ? [["warning", text]] : [])),
  ];
}
