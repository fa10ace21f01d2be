import type { Api } from "../client/api.ts";
import type { CaseRequest } from "../core/api/cases.ts";
import type { Exhibits } from "./exhibits.ts";
import type { LocalProject } from "./project.ts";
import { upload } from "./snapshot.ts";

/** Where `TZ` names no real zone, Intl gives none or one that it would itself refuse. */
export function userPlace(): Pick<CaseRequest, "zone" | "locale"> {
  const { timeZone, locale } = new Intl.DateTimeFormat().resolvedOptions();
  return { zone: timeZone === "Etc/Unknown" ? undefined : timeZone, locale };
}

/** Adds this computer's part to a request: its code, its config file, and the user's zone and locale. */
export async function completed(
  api: Api,
  request: CaseRequest,
  project: LocalProject,
  { snapshot, files = request.files, candidates = request.candidates }: Exhibits,
): Promise<CaseRequest> {
  const { config } = project;
  return {
    ...userPlace(),
    ...request,
    files,
    candidates,
    projectId: snapshot && (await upload(api, project, snapshot)),
    // A test command would make a project of a few loose files.
    testCommand: request.testCommand ?? (snapshot && config.testCommand),
    preset: request.preset ?? config.preset,
    budget: config.budget,
  };
}
