import type { CaseView } from "../../core/api/cases.ts";
import { foldEvents } from "../../core/case/fold.ts";
import { recordToShow } from "../../core/present/abridged.ts";
import type { CaseEvent } from "../../core/record/event.ts";
import { type JuryEnv, juryOf } from "../../jury/addresses.ts";
import { readEvents } from "../../jury/record-stream.ts";
import { viewOf } from "../../jury/summaries.ts";
import type { StoredShare } from "../storage/shares.ts";

/** All that a link shows of its case. The view is made from the events, so it can tell no more. */
export async function sharedRecord(
  env: JuryEnv,
  { caseId, title, withEarlier }: StoredShare,
): Promise<{ view: CaseView; events: CaseEvent[]; title: string }> {
  const jury = await juryOf(env, caseId);
  const whole = await readEvents(jury);
  const events = recordToShow(whole, withEarlier);
  const view = { ...viewOf(foldEvents(events)), usage: foldEvents(whole).usage };
  return { view, events, title: await jury.mask(title) };
}
