import type { ReactNode } from "react";
import { differOn } from "../../src/core/case/agreement.ts";
import { cellOf, liveTests, ORIGINAL } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { proposalFacts } from "../../src/core/present/checks.ts";
import { showCell } from "../../src/core/present/results.ts";
import { proposalName, seatName } from "../../src/core/present/wording.ts";
import { effectsOf } from "../../src/core/patch/effects.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { Prose } from "../code/prose.tsx";
import { type Side, SideBySide } from "../code/side-by-side.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { ChangedFile, EffectTitle } from "./changed-file.tsx";
import { useVoice } from "../labels/voice.ts";
import { TestChip, TestInput, Value } from "./chips.tsx";

function sourceOf(
  { id, author, candidate, parent }: Proposal,
  say: (text: string) => string,
): string {
  if (id === ORIGINAL) return say("your untouched code");
  const source = candidate?.label ?? (author === "user" ? say("yours") : seatName(author));
  return parent ? `${source}, revising ${parent}` : source;
}

function sideOf(state: CaseState, proposal: Proposal, path: string): Side {
  const coverage = state.evidence.get(proposal.hash)?.coverage.find((file) => file.path === path);
  return {
    name: proposalName(proposal.id),
    code: proposal.removed?.includes(path) ? "" : (proposal.files[path] ?? state.files[path] ?? ""),
    uncovered: coverage?.uncovered ?? [],
  };
}

interface ProposalDialogProps {
  proposal: Proposal;
  rival?: Proposal;
  onClose: () => void;
}

export function ProposalDialog({ proposal, rival, onClose }: ProposalDialogProps): ReactNode {
  const { state, inspect } = useViewer();
  const shown = proposal.id === ORIGINAL && !rival ? { files: state.files } : proposal;
  const paths = Object.keys({ ...proposal.files, ...rival?.files });
  const name = proposalName(proposal.id);

  return (
    <Dialog
      wide
      title={rival ? `${name} beside ${proposalName(rival.id)}` : name}
      description="Lines that no test reached are marked “not run”."
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        <Picker
          label="Proposal"
          value={proposal}
          onChange={(proposalId) => inspect({ proposalId, rivalId: rival?.id })}
        />
        <Picker
          optional
          label="Compare with"
          value={rival}
          onChange={(rivalId) => inspect({ proposalId: proposal.id, rivalId })}
        />
      </div>
      {proposal.text && (
        <div className={rival ? "grid grid-cols-2 gap-3" : undefined}>
          <Prose text={proposal.text} />
          {rival?.text && <Prose text={rival.text} />}
        </div>
      )}
      {rival ? (
        <>
          <div className="grid grid-cols-2 gap-3 text-xs not-has-[span]:hidden">
            {[proposal, rival].map((side, index) => (
              <div key={index}>
                {effectsOf(state, side).map(
                  (effect) =>
                    effect.notes.length > 0 && <EffectTitle key={effect.path} {...effect} />,
                )}
              </div>
            ))}
          </div>
          {paths.map((path) => (
            <SideBySide
              key={path}
              path={path}
              left={sideOf(state, proposal, path)}
              right={sideOf(state, rival, path)}
            />
          ))}
        </>
      ) : (
        effectsOf(state, shown).map((effect) => (
          <ChangedFile
            key={effect.path}
            whole
            effect={effect}
            uncovered={sideOf(state, proposal, effect.path).uncovered}
            fold={200}
          />
        ))
      )}
      {rival && <Differences pair={[proposal, rival]} />}
    </Dialog>
  );
}

interface PickerProps {
  label: string;
  value?: Proposal;
  optional?: boolean;
  onChange: (id: string) => void;
}

function Picker({ label, value, optional, onChange }: PickerProps): ReactNode {
  const say = useVoice();
  const { state } = useViewer();
  return (
    <div className="min-w-0">
      <select
        aria-label={label}
        className="field truncate"
        value={value?.id ?? ""}
        onChange={({ target }) => onChange(target.value)}
      >
        {optional && <option value="">Compare with…</option>}
        {[...state.proposals.values()].map((proposal) => (
          <option key={proposal.id} value={proposal.id}>
            {proposalName(proposal.id)} · {sourceOf(proposal, say)}
          </option>
        ))}
      </select>
      {value && <p className="mt-1.5 px-1 text-xs text-muted">{proposalFacts(state, value)}</p>}
    </div>
  );
}

function Differences({ pair }: { pair: [Proposal, Proposal] }): ReactNode {
  const { state } = useViewer();
  const tests = liveTests(state).filter((test) => differOn(state, ...pair, test));
  return (
    <section>
      <h3 className="eyebrow mb-2">
        {tests.length > 0 ? "Where they differ" : "No test tells them apart"}
      </h3>
      <ShortList items={tests} first={5} className="space-y-3 text-[0.8125rem]">
        {(test) => (
          <div className="grid grid-cols-2 gap-x-3 gap-y-1">
            <p className="col-span-2">
              <TestChip id={test.id} /> <TestInput input={showInput(test.body)} />
            </p>
            {pair.map((proposal, index) => {
              const cell = cellOf(state, proposal, test);
              return (
                <Value
                  key={index}
                >{`${proposalName(proposal.id)} ${cell ? showCell(cell) : "was not run"}`}</Value>
              );
            })}
          </div>
        )}
      </ShortList>
    </section>
  );
}
