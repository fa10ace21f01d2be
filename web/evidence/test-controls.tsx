import { Pencil, Strikethrough } from "lucide-react";
import { type ReactNode, useState } from "react";
import { rankOf } from "../../src/core/case/results.ts";
import type { Test } from "../../src/core/record/test.ts";
import { showTest } from "../../src/core/source/show-test.ts";
import { StrandedText } from "../drafts/stranded-text.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { useViewer } from "../viewer/context.ts";

/** Lets the owner strike or correct a test, until the case closes. */
export function TestControls({ test, onDone }: { test: Test; onDone: () => void }): ReactNode {
  const { state, controls } = useViewer();
  const draftName = `${state.opening.id}.${test.id}`;
  const [source, setSource] = useDraft(draftName);
  const [correcting, setCorrecting] = useState(source !== "");
  const steerable = state.status === "open" || state.status === "waiting";
  if (!controls) return null;
  if (!steerable || rankOf(state, test) === "struck") {
    const about = "This test can no longer be corrected. You can send your text as a new message.";
    return <StrandedText name={draftName} about={about} />;
  }
  const testId = test.id;

  function begin(): void {
    setSource(showTest(test.body, state.opening.intake.language));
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
