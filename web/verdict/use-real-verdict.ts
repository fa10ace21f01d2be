import { useEffect, useState } from "react";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { reportFailure } from "../ui/toasts.ts";
import { useViewer } from "../viewer/context.ts";

/**
 * The verdict to copy and save from. The page's record is masked, and what its owner takes away must
 * have the real values. Undefined until they have been fetched.
 */
export function useRealVerdict(shown: Verdict): Verdict | undefined {
  const { state, downloads } = useViewer();
  const fetchReal = state.secrets.length > 0 ? downloads?.realVerdict : undefined;
  const isCurrent = shown === state.verdict;
  const [real, setReal] = useState<Verdict>();
  useEffect(() => {
    if (isCurrent) fetchReal?.().then(setReal, reportFailure);
  }, [fetchReal, isCurrent]);
  return fetchReal ? real : shown;
}
