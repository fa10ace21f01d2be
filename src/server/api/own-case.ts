import { Refusal } from "../../core/refusal.ts";
import { type JuryEnv, juryOf, type JuryStub } from "../../jury/addresses.ts";
import { isId } from "../../ids.ts";

/** The way to a Jury for its owner. Another's case is answered like one that does not exist. */
export async function ownCase(env: JuryEnv, owner: string, id: string): Promise<JuryStub> {
  if (isId("case", id)) {
    const jury = await juryOf(env, id);
    if ((await jury.ownerOf()) === owner) return jury;
  }
  throw unknownCase();
}

export function unknownCase(): Refusal {
  const message = "No such case: it may have been deleted. Look for it in your history.";
  return new Refusal("case_not_found", message, 404);
}
