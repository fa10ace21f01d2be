import type { ReactNode } from "react";
import { effectsOf } from "../../src/core/patch/effects.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { ChangedFile } from "./changed-file.tsx";

/** A proposal's files, each as a diff where it revises a proposal or changes the user's code. */
export function ProposalCode({ proposal }: { proposal: Proposal }): ReactNode {
  const { state } = useViewer();
  const parent = state.proposals.get(proposal.parent ?? "");
  return (
    <ShortList items={effectsOf(state, proposal)} first={3} className="space-y-2 text-ink">
      {(effect) => {
        const before = parent?.files[effect.path] ?? effect.before;
        const isAsItWas = before === effect.after && effect.notes.length === 0 && !parent;
        return (
          <ChangedFile
            effect={{ ...effect, before }}
            whole={isAsItWas}
            fold={before === undefined ? 6 : 12}
          />
        );
      }}
    </ShortList>
  );
}

/** The stubs that run before every proposal of a pasted fragment. */
export function Harness({ source }: { source: string }): ReactNode {
  const { language } = useViewer().state.opening.intake;
  return <CodeBlock code={source} language={language} fold={12} title="The stubs" />;
}
