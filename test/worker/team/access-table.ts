import { FILING, TASK } from "./team.ts";

type Statuses = [owner: number, anotherUser: number, shareViewer: number, nobody: number];

/** One of the owner's things: to another user it does not exist. */
const own = (status: number): Statuses => [status, 404, 401, 401];
/** Everyone who is signed in gets an answer, about their own things. */
const each = (status: number): Statuses => [status, status, 401, 401];
const open = (status: number): Statuses => [status, status, status, status];
/** The owner's link, which the viewer holds. The other two have only a guess. */
const linked = (status: number): Statuses => [status, 404, status, 404];
const operators: Statuses = [403, 403, 401, 401];

const PAGE: Statuses = [200, 200, 401, 401];

/**
 * Every route, with what each of four callers gets when they name the owner's things. The owner's
 * case is closed, so steering it is a 409. What deletes comes last.
 */
export const ROUTES: [call: string, Statuses, body?: unknown][] = [
  ["GET /*", PAGE],
  ["GET /s/{token}", linked(200)],
  ["GET /api/shares/{token}", linked(200)],
  ["GET /api/shares/{token}/socket", linked(101)],
  ["GET /api/session", open(200)],
  ["POST /api/session", open(401), { key: "{token}" }],
  ["DELETE /api/session", open(204)],

  ["GET /api/openapi.json", each(200)],
  ["ALL /mcp", each(400), {}],
  ["GET /api/health", each(200)],
  ["GET /api/status", each(200)],
  ["GET /api/metrics", each(200)],
  ["GET /api/metrics/series", each(200)],
  ["GET /api/limits", each(200)],
  ["GET /api/audit", each(200)],
  ["GET /api/keys", each(200)],
  ["POST /api/keys", [201, 403, 401, 401], { name: "another", owner: "ana" }],
  ["GET /api/operations", operators],
  ["GET /api/status?all=true", operators],
  ["GET /api/metrics?all=true", operators],
  ["GET /api/metrics/series?all=true", operators],
  ["GET /api/audit?all=true", operators],
  ["GET /api/keys?all=true", operators],
  ["POST /api/sandbox/probes", each(200)],

  ["PUT /api/settings", each(200), {}],
  ["GET /api/settings", each(200)],
  ["GET /api/settings/ollama", each(200)],
  ["GET /api/settings/offers", each(200)],
  ["GET /api/settings/agents", each(200)],
  ["POST /api/settings/test", each(200), { model: "none" }],

  ["GET /api/cases", each(200)],
  ["GET /api/threads", each(200)],
  ["GET /api/scoreboard", each(200)],
  ["GET /api/shares", each(200)],
  ["GET /api/cases/{case}", own(200)],
  ["GET /api/cases/{case}/events", own(200)],
  ["GET /api/cases/{case}/socket", own(101)],
  ["GET /api/cases/{case}/thread", own(200)],
  ["GET /api/cases/{case}/patch", own(200)],
  ["GET /api/cases/{case}/tests", own(200)],
  ["GET /api/cases/{case}/files.zip", own(200)],
  ["POST /api/cases/{case}/repository", own(501)],
  ["GET /api/cases/{case}/shares", own(200)],
  ["POST /api/cases/{case}/shares", own(201)],
  ["PATCH /api/cases/{case}", own(200), { title: "Ana's sums" }],
  ["POST /api/cases/{case}/answer", own(409), { choice: 0 }],
  ["POST /api/cases/{case}/actions", own(409), { type: "speak", text: "Hurry." }],
  ["POST /api/cases/{case}/refile", own(201), { kind: "question" }],
  ["POST /api/readings", own(200), { task: "Thank you!", parentId: "{case}" }],
  ["POST /api/cases/{case}/cancel", own(409)],
  ["POST /api/cases/{case}/resume", own(409)],
  ["POST /api/cases", own(201), { ...FILING, task: "Thank you!", parentId: "{case}" }],
  ["POST /api/cases", own(201), { ...FILING, task: "Thank you!", projectId: "{project}" }],

  ["GET /api/export", each(200)],
  ["GET /api/export?case={case}", own(200)],
  ["POST /api/import", each(400)],
  ["POST /api/projects", each(201), { files: { "b.py": "" } }],
  ["GET /api/projects/{project}", own(200)],
  ["POST /api/orchestrate", each(202), TASK],
  [
    "POST /api/orchestrate",
    own(202),
    { type: "testing", projectId: "{project}", testCommand: "true" },
  ],
  ["GET /api/tasks/socket", each(101)],
  ["GET /api/tasks/{task}", own(200)],
  ["GET /api/tasks/{task}/socket", own(101)],

  ["DELETE /api/keys/{key}", own(204)],
  ["DELETE /api/shares/{token}", own(204)],
  ["DELETE /api/projects/{project}", own(204)],
  ["DELETE /api/cases/{case}", own(204)],
];

/** Each MCP tool with arguments that name the owner's case, and what the owner is told. */
export const TOOLS: [name: string, input: object, toOwner: RegExp][] = [
  ["file_case", { task: "Thank you!", parentId: "{case}" }, /Case case_\w+ is/],
  ["get_case", { id: "{case}" }, /return a \+ b/],
  ["answer_case", { id: "{case}", choice: 0 }, /question/],
  ["cancel_case", { id: "{case}" }, /is closed/],
];
