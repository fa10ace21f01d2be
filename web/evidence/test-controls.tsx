import { Pencil, Strikethrough, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isStruckByUser, rankOf } from "../../src/core/case/results.ts";
import type { Test } from "../../src/core/record/test.ts";
import { showTest } from "../../src/core/source/show-test.ts";
import { StrandedText } from "../drafts/stranded-text.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { useViewer } from "../viewer/context.ts";

/** Lets the owner strike, restore or correct a test. Once the case has closed, only a follow-up can. */
export function TestControls({ test, onDone }: { test: Test; onDone: () => void }): ReactNode {
  const { state, controls } = useViewer();
  const draftName = `${state.opening.id}.${test.id}`;
  const [source, setSource] = useDraft(draftName);
  const [correcting, setCorrecting] = useState(source !== "");
  const steerable = state.status === "open" || state.status === "waiting";
  if (!controls) return null;
  const testId = test.id;
  const written = showTest(test.body, state.opening.intake.language);
  const isClosed = state.status === "closed";
  if (isStruckByUser(state, test) && !(isClosed && test.origin === "project")) {
    const restore = (): Promise<unknown> =>
      isClosed ? controls.retest(written) : controls.act({ type: "restore-test", testId });
    return (
      <div className="flex justify-end border-t pt-4">
        <TaskButton icon={Undo2} task={() => restore().then(onDone)}>
          {isClosed ? "Restore it in a follow-up" : "Restore it"}
        </TaskButton>
      </div>
    );
  }
  if (!steerable || rankOf(state, test) === "struck") {
    const about = "This test can no longer be corrected. You can send your text as a new message.";
    return <StrandedText name={draftName} about={about} />;
  }

  function begin(): void {
    setSource(written);
    setCorrecting(true);
  }
  function end(): void {
    setSource("");
    setCorrecting(false);
  }

  if (!correcting) {
    return (
      <div className="flex justify-end gap-2 border-t pt-4">
        <TaskButton
          icon={Strikethrough}
          task={() => controls.act({ type: "strike-test", testId }).then(onDone)}
        >
          Strike it
        </TaskButton>
        {test.origin !== "project" && (
          <Button icon={Pencil} onClick={begin}>
            Correct it
          </Button>
        )}
      </div>
    );
  }
  return (
    <div className="space-y-3 border-t pt-4">
      <Field label="The corrected test" hint="It replaces this one, and counts as yours.">
        <textarea
          ref={focus}
          spellCheck={false}
          value={source}
          onChange={({ target }) => setSource(target.value)}
          className="field field-sizing-content min-h-16 font-mono text-[0.8125rem]"
        />
      </Field>
      <div className="flex justify-end gap-2">
        <Button onClick={end}>Cancel</Button>
        <TaskButton
          look="primary"
          disabled={!source.trim()}
          task={() => controls.act({ type: "correct-test", testId, source }).then(end).then(onDone)}
        >
          Save the test
        </TaskButton>
      </div>
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}
