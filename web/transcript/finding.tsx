import { Bug, Search, Terminal, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";
import { reachSentence } from "../../src/core/present/reach-wording.ts";
import type { ResultOf } from "../../src/core/record/check.ts";
import { Attempts, DiagnosisFacts } from "../evidence/reproduction.tsx";
import { SuiteReport } from "../evidence/suite-report.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useVoice } from "../words/voice.ts";
import { Clerk } from "./clerk.tsx";
import type { EntryOf } from "./entries.ts";

const GaugeFinding = onDemand(
  async () => (await import("../gauges/gauge-finding.tsx")).GaugeFinding,
);

function searchSummary({ probes, separating }: ResultOf<"search">): string {
  const tried = Object.values(probes)[0]?.length ?? 0;
  if (tried === 0) return "A search had no input to start from.";
  const search = `A search ran the code on ${counted(tried, "new input")}`;
  if (separating.length > 0) return `${search}, and found where the proposals differ.`;
  return Object.keys(probes).length > 1
    ? `${search}, and found none that separates the proposals.`
    : `${search}.`;
}

/** The result of any check but a proposal's run against the tests. */
export function Finding({
  entry: { seq, proposalId, result },
}: {
  entry: EntryOf<"finding">;
}): ReactNode {
  const say = useVoice();
  switch (result.type) {
    case "search":
      return (
        <Clerk seq={seq} icon={Search}>
          <p>{searchSummary(result)}</p>
        </Clerk>
      );
    case "reproduce":
      return (
        <Clerk seq={seq} icon={Bug}>
          <p>
            {result.attempts.some((attempt) => attempt.reproduces)
              ? "The bug is reproduced: it occurs twice on the untouched code."
              : "No attempt on the untouched code showed the bug as reported."}
          </p>
          <Attempts attempts={result.attempts} />
          {result.diagnosis && <DiagnosisFacts diagnosis={result.diagnosis} />}
        </Clerk>
      );
    case "compare":
    case "measure":
    case "assess":
      return <GaugeFinding seq={seq} proposalId={proposalId} result={result} />;
    case "reach":
      return (
        <Clerk seq={seq} icon={Search}>
          <p>{say(reachSentence(proposalId, result))}</p>
        </Clerk>
      );
    case "baseline":
      return (
        <Clerk seq={seq} icon={Terminal}>
          <p>The baseline was taken before any change. What fails here is blamed on no proposal.</p>
          <SuiteReport suite={result.suite} />
        </Clerk>
      );
    case "locate":
      return (
        <Clerk seq={seq} icon={Search}>
          <p>
            {result.spans.length > 0
              ? "The code most likely to need changing:"
              : "Nothing in the project stands out as the place to change."}
          </p>
          <ShortList items={result.spans} first={3}>
            {({ name, path, startLine }) => (
              <>
                <code className="literal">{name}</code> in {path}, line {startLine}
              </>
            )}
          </ShortList>
        </Clerk>
      );
    case "unavailable":
    case "fault":
      return (
        <Clerk seq={seq} icon={TriangleAlert}>
          <p>
            A check could not run, which counts for and against nobody. {result.fault.message}{" "}
            {result.fault.remedy}
          </p>
        </Clerk>
      );
  }
}
