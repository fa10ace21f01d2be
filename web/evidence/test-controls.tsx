import { Pencil, Strikethrough } from "lucide-react";
import { type ReactNode, useState } from "react";
import { rankOf } from "../../src/core/case/results.ts";
import type { Test } from "../../src/core/record/test.ts";
import { showTest } from "../../src/core/source/show-test.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { useCourt } from "../viewer/court.ts";

/** Lets the owner strike or correct a test, until the case closes. */
export function TestControls({ test, onDone }: { test: Test; onDone: () => void }): ReactNode {
  const { state, controls } = useCourt();
  const [source, setSource] = useState<string>();
  const steerable = state.status === "open" || state.status === "waiting";
  if (!controls || !steerable || rankOf(state, test) === "struck") return null;
  const testId = test.id;

  if (source === undefined) {
    return (
      <div className="flex justify-end gap-2 border-t pt-4">
        <TaskButton
          icon={Strikethrough}
          task={() => controls.act({ type: "strike-test", testId }).then(onDone)}
        >
          Strike it
        </TaskButton>
        {test.origin !== "project" && (
          <Button
            icon={Pencil}
            onClick={() => setSource(showTest(test.body, state.opening.intake.language))}
          >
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
        <Button onClick={() => setSource(undefined)}>Cancel</Button>
        <TaskButton
          look="primary"
          disabled={!source.trim()}
          task={() => controls.act({ type: "correct-test", testId, source }).then(onDone)}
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
