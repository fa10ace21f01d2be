import type { Context } from "hono";
import type { CaseView } from "../core/api/cases.ts";
import { foldEvents } from "../core/case/state.ts";
import { readEvents } from "../jury/record-stream.ts";
import { deliver } from "../projects/delivery.ts";
import { ownCase } from "./own-case.ts";
import type { AppEnv } from "./routing.ts";

/**
 * A case as its owner gets it. The record holds a project's files with their secrets blanked, and
 * a patch of those would not apply to the owner's own.
 */
export async function ownerView(c: Context<AppEnv>, view: CaseView): Promise<CaseView> {
  const { verdict } = view;
  if (!verdict?.patch) return view;
  const jury = await ownCase(c.env, c.var.owner, view.id);
  const state = foldEvents(await readEvents(jury));
  if (!state.opening.project && !state.opening.originalsId) return view;
  const { files, patch } = await deliver(c.env, c.var.owner, state, verdict);
  return { ...view, verdict: { ...verdict, files, patch } };
}
