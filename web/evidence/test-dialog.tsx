import { clsx } from "clsx";
import type { ReactNode } from "react";
import { cellOf, rulingOf } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { NOT_COUNTED } from "../../src/core/present/checks.ts";
import { duration } from "../../src/core/present/quantities.ts";
import { showCell } from "../../src/core/present/results.ts";
import { expectationOf, provenance, ruledExpectation } from "../../src/core/present/tests.ts";
import { proposalName } from "../../src/core/present/wording.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import type { Cell } from "../../src/core/record/evidence.ts";
import type { Test } from "../../src/core/record/test.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { PlainText } from "../code/prose.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Facts } from "../ui/facts.tsx";
import { Notice } from "../ui/notice.tsx";
import { AnchorButton } from "../viewer/anchor.tsx";
import { useViewer } from "../viewer/context.ts";
import { useVoice } from "../labels/voice.ts";
import { markOf } from "./cell-mark.ts";
import { Value } from "./chips.tsx";
import { SuiteReport } from "./suite-report.tsx";
import { TestControls } from "./test-controls.tsx";

function cellFacts(cell: Cell): [string, string | undefined][] {
  const { value, arguments: after, output, files = {}, exception } = cell.behaviour;
  const frames = exception?.frames.map(({ path, line, name }) => `${path}:${line} ${name ?? ""}`);
  const written = Object.entries(files).map(([path, text]) => `${path}\n${text}`);
  return [
    ["Actual", value ?? showCell(cell)],
    ["Failed in", cell.rate && `${cell.rate.failed} of ${cell.rate.runs} runs`],
    ["Canned replies", cell.canned?.join("\n")],
    ["Traceback", frames?.join("\n")],
    ["Arguments after", after],
    ["Output", output],
    ["Files written", written.join("\n\n")],
    ["Time", duration(cell.ms)],
  ];
}

function expected(state: CaseState, test: Test): string | undefined {
  const { form } = test.body;
  const bare =
    form === "call" || form === "program"
      ? "nothing: this input has no expected result"
      : undefined;
  return ruledExpectation(state, test) ?? expectationOf(test.body) ?? bare;
}

interface TestDialogProps {
  test: Test;
  /** The column of the cell that was opened, if one was. */
  proposal?: Proposal;
  onClose: () => void;
}

export function TestDialog({ test, proposal, onClose }: TestDialogProps): ReactNode {
  const { state } = useViewer();
  const say = useVoice();
  const cell = proposal && cellOf(state, proposal, test);
  const suite = proposal && test.body.form === "suite" && state.evidence.get(proposal.hash)?.suite;
  const ruling = rulingOf(state, test);

  return (
    <Dialog
      title={proposal ? `${proposalName(proposal.id)} on ${test.id}` : `Test ${test.id}`}
      description={say(provenance(state, test))}
      onClose={onClose}
    >
      {proposal && <Outcome proposal={proposal} test={test} />}
      <Facts
        rows={[
          ["Read from", test.prose],
          ["Input", showInput(test.body)],
          ["Expected", expected(state, test)],
          ...(cell ? cellFacts(cell) : []),
          ["Runs as", test.body.form === "call" ? test.body.source : undefined],
        ]}
      />
      {cell?.status === "blocked" && (
        <Notice tone="caution">
          {cell.behaviour.exception?.message} {NOT_COUNTED}
        </Notice>
      )}
      {suite && <SuiteReport suite={suite} />}
      {ruling?.reason && (
        <Notice>
          <PlainText text={ruling.reason} />
        </Notice>
      )}
      <Behaviours test={test} chosen={proposal} />
      <TestControls test={test} onDone={onClose} />
    </Dialog>
  );
}

function Outcome({ proposal, test }: { proposal: Proposal; test: Test }): ReactNode {
  const { word, icon: Icon, colour } = markOf(useViewer().state, proposal, test);
  return (
    <div className="flex items-center justify-between">
      <span
        className={clsx(
          "tint flex items-center gap-1.5 rounded-lg px-2.5 py-1 font-medium",
          colour,
        )}
      >
        <Icon />
        <span className="first-letter:uppercase">{word}</span>
      </span>
      <AnchorButton to={{ proposal: proposal.id, test: test.id }} />
    </div>
  );
}

function Behaviours({ test, chosen }: { test: Test; chosen?: Proposal }): ReactNode {
  const { state, inspect } = useViewer();
  const rows = [...state.proposals.values()].flatMap((proposal) => {
    const cell = cellOf(state, proposal, test);
    return cell ? [{ proposal, cell, mark: markOf(state, proposal, test) }] : [];
  });
  if (rows.length === 0) return null;
  return (
    <section>
      <h3 className="eyebrow mb-1">Every proposal on this test</h3>
      {rows.map(({ proposal, cell, mark }) => (
        <button
          key={proposal.id}
          type="button"
          aria-pressed={proposal === chosen}
          onClick={() => inspect({ testId: test.id, proposalId: proposal.id })}
          className="flex w-full gap-2 rounded-lg px-2 py-1.5 text-left text-[0.8125rem] leading-5 hover:bg-ink/4 aria-pressed:bg-ink/6"
        >
          <mark.icon
            aria-hidden={false}
            aria-label={mark.word}
            className={clsx("mt-0.5", mark.colour)}
          />
          <span className="min-w-7 shrink-0 font-semibold">{proposalName(proposal.id)}</span>
          <Value>
            {cell.status === "pass" && !cell.behaviour.value ? "passes" : showCell(cell)}
          </Value>
        </button>
      ))}
    </section>
  );
}
