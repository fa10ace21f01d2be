import type { Api } from "../client/api.ts";
import { Session } from "../core/api/access.ts";
import type { CaseRequest } from "../core/api/cases.ts";
import type { CaseCode } from "./case-code.ts";
import { ownEnvironment } from "./own-environment.ts";
import type { LocalProject } from "./project.ts";
import { upload } from "./snapshot.ts";

/** Where `TZ` names no real zone, Intl gives none or one that it would itself refuse. */
export function userZoneAndLocale(): Pick<CaseRequest, "zone" | "locale"> {
  const { timeZone, locale } = new Intl.DateTimeFormat().resolvedOptions();
  return { zone: timeZone === "Etc/Unknown" ? undefined : timeZone, locale };
}

/** A loopback address may be a tunnel, so only the data folder's server is known to be here. */
export async function isOwnServer(api: Api, url: string | undefined): Promise<boolean> {
  return !url && !(await api.get("/api/session", Session)).signInRequired;
}

/** Adds this computer's part to a request: its code, its config file, and the user's zone and locale. */
export async function completed(
  api: Api,
  request: CaseRequest,
  project: LocalProject,
  { snapshot, files = request.files, formats, candidates = request.candidates }: CaseCode,
  { url, env = true }: { url?: string; env?: boolean },
): Promise<CaseRequest> {
  const { root, config } = project;
  const environment = env && snapshot ? ownEnvironment(root, snapshot) : undefined;
  return {
    ...userZoneAndLocale(),
    ...request,
    files,
    formats,
    candidates,
    projectId: snapshot && (await upload(api, project, snapshot)),
    environment: environment && (await isOwnServer(api, url)) ? environment : undefined,
    // A test command would make a project of a few loose files.
    testCommand: request.testCommand ?? (snapshot && config.testCommand),
    preset: request.preset ?? config.preset,
    budget: config.budget,
  };
}
