import { isLaptop } from "../../config/mode.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Env } from "../env.ts";

export function checkEnvironment(env: Env, request: object): void {
  if (!("environment" in request && request.environment) || isLaptop(env)) return;
  const message =
    "`environment` names folders on the server, so only a jury on your own computer takes it. Leave it out.";
  throw new Refusal("environment_not_allowed", message, 403);
}
