import { useMemo } from "react";
import { useLocation } from "wouter";
import type { CaseView } from "../../src/core/api/cases.ts";
import { useFileCase } from "../composer/use-file-case.ts";
import { queryClient, refreshHistory } from "../server/query-client.ts";
import { request, send } from "../server/request.ts";
import { saveFile } from "../ui/save-file.ts";
import type { Controls, Downloads } from "../viewer/context.ts";

const FIX = "Fix the closest answer, so that it passes the tests that it fails.";
const RETEST = "The code must pass this test too.";

export function useControls(id: string): Controls & Downloads {
  const { mutateAsync: fileCase } = useFileCase();
  const [, navigate] = useLocation();
  return useMemo(() => {
    const path = `/api/cases/${id}`;
    return {
      act: (action) => send("POST", `${path}/actions`, action),
      answer: (answer) => send("POST", `${path}/answer`, answer),
      async refile(correction) {
        const filed = await request<{ id: string }>("POST", `${path}/refile`, correction);
        refreshHistory();
        navigate(`/cases/${filed.id}`);
      },
      resume: () => send("POST", `${path}/resume`, {}),
      fix: () => fileCase({ task: FIX, parentId: id, kind: "fix" }),
      askWhy: () => fileCase({ task: "Why?", parentId: id }),
      realVerdict: async () => (await request<CaseView>("GET", path)).verdict,
      async unmask(secret) {
        await send("POST", `${path}/actions`, { type: "unmask", secret });
        // The events that the page already has were masked.
        await queryClient.resetQueries({ queryKey: ["opening", id] });
      },
      retest: (source) => fileCase({ task: RETEST, parentId: id, kind: "fix", tests: [source] }),
      async saveFiles() {
        saveFile("verdict.zip", await (await send("GET", `${path}/files.zip`)).blob());
      },
    };
  }, [id, fileCase, navigate]);
}
