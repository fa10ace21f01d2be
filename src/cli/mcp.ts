import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Api } from "../client/api.ts";
import type { CaseRequest } from "../core/api/cases.ts";
import { Refusal } from "../core/refusal.ts";
import { juryTools } from "../client/mcp-tools.ts";
import { connect, type Globals } from "./connect.ts";
import { changeToReview } from "./case-code.ts";
import { completed, userZoneAndLocale } from "./filing.ts";
import { findProject } from "./project.ts";
import { workingSnapshot } from "./snapshot.ts";

async function complete(
  flags: Globals,
  api: Api,
  request: CaseRequest,
  folder?: string,
): Promise<CaseRequest> {
  if (folder === undefined) return { ...userZoneAndLocale(), ...request };
  if (!isAbsolute(folder) || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("no_folder", `There is no folder ${folder}. Give an absolute path.`);
  }
  if (request.files) throw new Refusal("files_and_project", "Give `folder` or `files`, not both.");
  const project = findProject(folder);
  const code =
    request.kind === "review" && !request.candidates
      ? await changeToReview(project)
      : { snapshot: await workingSnapshot(project) };
  if (!code) throw new Refusal("no_change", `${project.root} has no uncommitted change.`);
  return completed(api, request, project, code, flags);
}

/** No server is started until a tool is called, since hosts start this at every launch. */
export function serveMcpOverStdio(flags: Globals): void {
  let connecting: Promise<Api> | undefined;
  // Calls that arrive together share one start. A later one looks again, in case the server has gone.
  const shared = (): Promise<Api> =>
    (connecting ??= connect(flags, { needsModel: true }).finally(() => (connecting = undefined)));
  serveStdio(() => juryTools({ connect: shared, complete: complete.bind(null, flags) }));
}
