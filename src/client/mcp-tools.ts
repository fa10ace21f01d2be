import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Api } from "./api.ts";
import { narrate } from "../core/present/narration.ts";
import { codeToShow, questionText, reportOf } from "../core/present/report.ts";
import { CaseRequest } from "../core/api/cases.ts";
import { fenced } from "../core/present/text.ts";
import { maskByItself } from "../core/secrets/catalogue.ts";

export interface ToolOptions {
  connect: () => Promise<Api>;
  /** Lets a server on the user's computer add what only it knows, such as a folder's files. */
  complete?: (api: Api, request: CaseRequest, folder: string | undefined) => Promise<CaseRequest>;
}

const field = CaseRequest.shape;
const id = z.string();
/** Most hosts give up on a call after a minute. */
const wait = z.number().min(0).max(600).default(45).describe("Seconds to wait for the verdict");

/** Every word here is in an agent's context for a whole session, so there are few. */
const Filing = z.strictObject({
  task: field.task.describe("What is wanted. Examples such as `f(2) should give 4` become tests"),
  kind: field.kind.describe(
    "build new code; fix a bug; judge `candidates`; improve `files`, keeping behaviour; review one candidate against `files`; test: write tests. Inferred if absent",
  ),
  language: field.language,
  files: field.files.describe("Existing code, by relative path"),
  tests: field.tests.describe("Assertions that must pass, with the code's names in scope"),
  testCommand: field.testCommand.describe("Runs the project's tests"),
  candidates: field.candidates.describe(
    "Answers to check, each as code, files (with any `removed`) or a git patch",
  ),
  preset: field.preset,
  parentId: field.parentId.describe("A finished case to follow up, or to ask why"),
  wait,
});

const LocalFiling = Filing.extend({
  folder: z
    .string()
    .optional()
    .describe(
      "Absolute path of a project, in place of `files`. review takes its uncommitted change",
    ),
});

/** The same tools serve stdio and HTTP, and do nothing but call the API. */
export function juryTools({ connect, complete }: ToolOptions): McpServer {
  const server = new McpServer({ name: "code-jury", version: manifest.version });

  server.registerTool(
    "file_case",
    {
      description:
        "Get a second opinion on code. Independent agents write, fix or compare it, and a sandbox runs every claim. Returns a verdict with evidence and the code or patch; changes no files. Outcomes: verified (passes your tests), supported (only the jury's), rejected, hung (needs answer_case), not_reproduced, opinion (the runs could not tell), mistrial.",
      inputSchema: complete ? LocalFiling : Filing,
    },
    async ({ wait, folder, ...request }: z.infer<typeof LocalFiling>, context: ServerContext) => {
      const api = await connect();
      const id = await api
        .file((await complete?.(api, request, folder)) ?? request)
        .catch((error: unknown) => {
          // A refusal may quote a line of the user's files.
          if (error instanceof Error) error.message = maskByItself(error.message);
          throw error;
        });
      return awaitCase(api, id, wait, context).catch(async (error: unknown) => {
        // The caller has not been given the id, so nobody else could stop the case.
        if (context.mcpReq.signal.aborted) await api.act(id, "cancel");
        throw error;
      });
    },
  );

  server.registerTool(
    "get_case",
    {
      description: "Fetch a case. Call it again while the case is open.",
      inputSchema: z.object({ id, wait }),
      annotations: { readOnlyHint: true },
    },
    async ({ id, wait }, context) => awaitCase(await connect(), id, wait, context),
  );

  server.registerTool(
    "answer_case",
    {
      description: "Answer a hung jury's question. Ask the user if the task does not settle it.",
      inputSchema: z.object({ id, choice: z.number().describe("The choice's number"), wait }),
    },
    async ({ id, choice, wait }, context) => {
      const api = await connect();
      await api.act(id, "answer", { choice });
      return awaitCase(api, id, wait, context);
    },
  );

  server.registerTool(
    "cancel_case",
    { description: "Stop an open case.", inputSchema: z.object({ id }) },
    async ({ id }, context) => {
      const api = await connect();
      await api.act(id, "cancel");
      return awaitCase(api, id, 0, context);
    },
  );
  return server;
}

async function awaitCase(
  api: Api,
  id: string,
  seconds: number,
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  const notices: Promise<void>[] = [];
  const state = await api.follow(id, {
    signal: mcpReq.signal,
    until: Date.now() + seconds * 1000,
    onEvent(event, current) {
      const line = narrate(event, current);
      if (!line || progressToken === undefined) return;
      const params = {
        progressToken,
        progress: event.seq,
        message: `${line.speaker}: ${line.text}`,
      };
      notices.push(mcpReq.notify({ method: "notifications/progress", params }).catch(() => {}));
    },
  });
  await Promise.all(notices);

  // The record's verdict is masked, and the one that the case's own address gives is not.
  const { title, summary, prose, passages } = reportOf(state, state.verdict);
  const code = codeToShow(state, state.verdict);
  const question = state.verdict?.question;
  const isMasked = state.secrets.some(
    ({ placeholder, unmasked }) => !unmasked && code?.text.includes(placeholder),
  );
  const parts = [
    `Case ${id} is ${state.status}. ${api.pageOf(id)}`,
    title && `${title} ${summary}`,
    state.status === "open" && "Call get_case with this id to wait for the verdict.",
    prose,
    question && `${questionText(question, 0)}\n\nReply with answer_case.`,
    ...passages.map(({ heading, sentences }) => [`${heading}:`, ...sentences].join("\n- ")),
    code && `${code.name}:\n${fenced(code.text, code.language)}`,
    isMasked &&
      `Each SECRET_n_HIDDEN stands for a secret, so do not write this text to a file. \`jury show ${id} --apply\` writes the real one.`,
  ];
  const text = parts.filter(Boolean).join("\n\n");
  return { content: [{ type: "text", text }] };
}
