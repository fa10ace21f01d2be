import { clsx } from "clsx";
import type { ReactNode } from "react";
import { rankOf } from "../../src/core/case/results.ts";
import type { Sentence } from "../../src/core/present/sentence.ts";
import { expectationOf } from "../../src/core/present/tests.ts";
import { clipped } from "../../src/core/present/text.ts";
import { proposalName } from "../../src/core/present/wording.ts";
import type { Test, TestBody } from "../../src/core/record/test.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { PlainText } from "../code/prose.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { useVoice } from "../labels/voice.ts";

const CHIP =
  "inline-block rounded-md border px-1.5 text-xs leading-4.5 font-semibold whitespace-nowrap";

export function ProposalChip({ id }: { id: string }): ReactNode {
  const { inspect } = useViewer();
  return (
    <button
      type="button"
      title={`Open ${proposalName(id)}`}
      onClick={() => inspect({ proposalId: id })}
      className={clsx(CHIP, "border-edge bg-card text-ink hover:border-ink")}
    >
      {proposalName(id)}
    </button>
  );
}

/** Opens the test, or with a proposal what that proposal did on it. */
export function TestChip({ id, proposalId }: { id: string; proposalId?: string }): ReactNode {
  const { inspect } = useViewer();
  return (
    <button
      type="button"
      title={proposalId ? `Open ${proposalName(proposalId)} on ${id}` : `Open ${id}`}
      onClick={() => inspect({ testId: id, proposalId })}
      className={clsx(
        CHIP,
        "border-transparent bg-ink/7 text-muted hover:border-ink hover:text-ink",
      )}
    >
      {id}
    </button>
  );
}

export function codeLine(text: string): string {
  return clipped(text.trim().replaceAll(/\s*\n\s*/g, " ↵ "), 140);
}

export function Value({ children }: { children: string }): ReactNode {
  return <code className="text-[0.92em] wrap-anywhere text-ink">{codeLine(children)}</code>;
}

export function TestInput({ input }: { input: string }): ReactNode {
  return <code className="literal">{codeLine(input) || "no input"}</code>;
}

export function testLine(body: TestBody, expectation = expectationOf(body)): string {
  return [codeLine(showInput(body)), expectation].filter(Boolean).join(" → ");
}

export function TestList({ tests }: { tests: Test[] }): ReactNode {
  const { state } = useViewer();
  return (
    <ShortList items={tests} first={4} className="space-y-1 rounded-lg border bg-card px-2.5 py-2">
      {(test) => (
        <div className="flex items-baseline gap-2 text-[0.8125rem] leading-5">
          <TestChip id={test.id} />
          <span className={clsx("min-w-0", rankOf(state, test) === "struck" && "line-through")}>
            <Value>{testLine(test.body)}</Value>
          </span>
        </div>
      )}
    </ShortList>
  );
}

/** A sentence, with its proposals and tests as buttons that open them. */
export function Words({ of }: { of: Sentence }): ReactNode {
  const say = useVoice();
  return of.map((part, key) => {
    if (typeof part === "string") return part && <PlainText key={key} text={say(part)} />;
    if ("quote" in part) return <PlainText key={key} text={part.quote} />;
    if ("proposal" in part) return <ProposalChip key={key} id={part.proposal} />;
    if ("test" in part) return <TestChip key={key} id={part.test} proposalId={part.on} />;
    if ("input" in part) return <TestInput key={key} input={part.input} />;
    if ("value" in part) return <Value key={key}>{part.value}</Value>;
    return (
      <strong key={key} className="font-semibold text-ink">
        {part.strong}
      </strong>
    );
  });
}
