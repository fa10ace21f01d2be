import type { ReactNode } from "react";
import { effectsOf } from "../../src/core/patch/effects.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { ChangedFile } from "./changed-file.tsx";

/** A proposal's files, each as a diff where it revises a proposal or changes the user's code. */
export function ProposalFiles({ proposal }: { proposal: Proposal }): ReactNode {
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
