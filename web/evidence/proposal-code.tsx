import type { ReactNode } from "react";
import type { Proposal } from "../../src/core/record/debate.ts";
import { CodeBlock, FileName } from "../code/code-block.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useCourt } from "../viewer/court.ts";

/** A proposal's files, each as a diff where it revises a proposal or changes the user's code. */
export function ProposalCode({ proposal }: { proposal: Proposal }): ReactNode {
  const { state } = useCourt();
  const parent = state.proposals.get(proposal.parent ?? "");
  return (
    <ShortList items={Object.entries(proposal.files)} first={3} className="space-y-2 text-ink">
      {([path, code]) => {
        const before = parent?.files[path] ?? state.files[path];
        return (
          <CodeBlock
            code={code}
            before={before}
            fold={before === undefined ? 6 : 12}
            language={path}
            title={<FileName path={path} />}
          />
        );
      }}
    </ShortList>
  );
}

/** The stand-ins that run before every proposal of a pasted fragment. */
export function Harness({ source }: { source: string }): ReactNode {
  const { language } = useCourt().state.opening.intake;
  return <CodeBlock code={source} language={language} fold={12} title="The harness" />;
}
