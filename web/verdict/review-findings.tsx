import { clsx } from "clsx";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { HEADINGS, offerSentence, remarkStanding } from "../../src/core/present/passages.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { IconButton } from "../ui/button.tsx";
import { saveFile } from "../ui/save-file.ts";
import { ShortList } from "../ui/short-list.tsx";
import { useRealVerdict } from "./use-real-verdict.ts";
import { VerdictSection } from "./verdict-details.tsx";

/** What a review's reviewers said, and the tests that it offers. */
export function ReviewFindings({ verdict }: { verdict: Verdict }): ReactNode {
  const { remarks, offeredTests } = verdict;
  const patch = useRealVerdict(verdict)?.offeredTests?.patch ?? null;
  const save = patch !== null && (
    <IconButton
      label="Download tests.patch"
      icon={Download}
      onClick={() => saveFile("tests.patch", patch)}
    />
  );
  return (
    <>
      {remarks && (
        <VerdictSection title={HEADINGS.remarks}>
          <ShortList items={remarks} first={4} className="space-y-2">
            {(remark) => (
              <div
                className={clsx(
                  "space-y-1 rounded-lg border px-3 py-2",
                  !remark.run && "border-dashed",
                )}
              >
                <p
                  className={clsx(
                    "text-xs font-medium",
                    remark.upheld ? "text-fail" : "text-muted",
                  )}
                >
                  {remarkStanding(remark)}
                </p>
                <p className="wrap-anywhere">
                  <PlainText text={remark.claim} />
                </p>
                {remark.run && (
                  <p className="wrap-anywhere text-muted">
                    <PlainText text={remark.run} />
                  </p>
                )}
              </div>
            )}
          </ShortList>
        </VerdictSection>
      )}
      {offeredTests && (
        <VerdictSection title={HEADINGS.offeredTests}>
          <p className="mb-2">{offerSentence(offeredTests)}</p>
          <CodeBlock
            code={offeredTests.patch}
            copied={patch}
            fold={12}
            language="diff"
            title="tests.patch"
            actions={save}
          />
        </VerdictSection>
      )}
    </>
  );
}
