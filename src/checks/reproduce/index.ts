import { DERIVED } from "../../core/secrets/wording.ts";
import type { CheckType } from "../check-type.ts";
import { reproduce } from "./reproduce.ts";

/** Does the reported failure occur on the untouched code? */
export const reproduceCheck: CheckType<"reproduce"> = {
  run: reproduce,
  agent: () => "AGENT_ERROR_RECREATION",
  async hideDerived(result, _spec, hider) {
    await hider.hideInCells(result.attempts);
    // These sentences quote what was raised.
    for (const attempt of result.attempts) {
      if (!JSON.stringify(attempt.cell.behaviour.exception ?? "").includes(DERIVED)) continue;
      if (attempt.miss) attempt.miss.reason = "It fails in another way than the report says.";
      if (attempt.doubts?.failure)
        attempt.doubts.failure = "It may fail because something that it needs is missing.";
      result.diagnosis = null;
    }
  },
  task: {
    result: ({ attempts, diagnosis }) => ({
      errorRecreated: attempts.some((attempt) => attempt.reproduces),
      diagnosis,
      attempts: attempts.map(({ body, cell: { key: _key, ...cell }, reproduces, miss }) => ({
        test: body,
        ...cell,
        recreates: reproduces,
        ...(miss && { miss }),
      })),
    }),
  },
};
