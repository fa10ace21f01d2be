import { OpenAPIHono } from "@hono/zod-openapi";
import { contextStorage } from "hono/context-storage";
import { Refusal } from "../../core/refusal.ts";
import { refuseStrangers, requireOwner, requireScope } from "./access.ts";
import { serveMcp } from "../mcp/route.ts";
import { archiveRoutes } from "./archive.ts";
import { readBody } from "./body.ts";
import { caseRoutes } from "./cases.ts";
import { downloadRoutes } from "./downloads.ts";
import { answerError, refuseInvalid } from "./errors.ts";
import { eventRoutes } from "./events.ts";
import { historyRoutes } from "./history.ts";
import { keyRoutes } from "./keys.ts";
import { limitStrangers, takeTurns } from "./limits.ts";
import { operationRoutes } from "./operations.ts";
import { serveOpenApi } from "./reference/openapi.ts";
import { servePage } from "./pages.ts";
import { projectRoutes } from "./projects.ts";
import type { AppEnv } from "./routing.ts";
import { scoreboardRoutes } from "./scoreboard.ts";
import { securityHeaders } from "./security-headers.ts";
import { sessionRoutes } from "./session.ts";
import { settingsRoutes } from "./settings.ts";
import { sharedCaseRoutes } from "./shared-case.ts";
import { shareRoutes } from "./shares.ts";
import { statusRoutes } from "./status.ts";
import { taskRoutes } from "./tasks.ts";
import { wakeOnce } from "./wake.ts";

export const app = new OpenAPIHono<AppEnv>({ defaultHook: refuseInvalid });

app.onError(answerError);
app.use(contextStorage(), securityHeaders, refuseStrangers, limitStrangers, wakeOnce);

// The order is the access rule: only what is mounted above `requireOwner` is open to all.
app.route("/", sharedCaseRoutes);
app.use("/api/session", readBody);
app.route("/", sessionRoutes);
app.use("/api/*", requireOwner, requireScope, readBody);
app.on("POST", ["/api/cases", "/api/orchestrate"], takeTurns);
app.route("/", keyRoutes);
app.route("/", operationRoutes);
app.route("/", statusRoutes);
app.route("/", caseRoutes);
app.route("/", eventRoutes);
app.route("/", historyRoutes);
app.route("/", scoreboardRoutes);
app.route("/", settingsRoutes);
app.route("/", shareRoutes);
app.route("/", taskRoutes);
app.route("/", projectRoutes);
app.route("/", downloadRoutes);
app.route("/", archiveRoutes);
app.get("/api/openapi.json", serveOpenApi(app));
app.all("/mcp", requireOwner, readBody, serveMcp(app));

app.get("*", servePage);
app.notFound((c) => {
  const message = `Nothing answers ${c.req.method} ${c.req.path}. /reference lists the routes.`;
  return answerError(new Refusal("not_found", message, 404), c);
});
