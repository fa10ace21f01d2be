import { CircleStop, Play } from "lucide-react";
import type { ReactNode } from "react";
import { SpeechText } from "../transcript/speech.tsx";
import { TaskButton } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { useViewer } from "../viewer/context.ts";
import { useVoice } from "../labels/voice.ts";
import { VerdictCard } from "./verdict-card.tsx";

/** How the case ended, if it has. */
export function Conclusion(): ReactNode {
  const { state, controls } = useViewer();
  const say = useVoice();
  if (state.status === "cancelled") {
    const resume = controls && (
      <TaskButton icon={Play} task={controls.resume}>
        Resume
      </TaskButton>
    );
    return (
      <Notice icon={CircleStop} action={resume}>
        The case was stopped before a verdict. What the jury had done is kept.
      </Notice>
    );
  }
  if (state.reply !== undefined) {
    return (
      <section aria-label="Reply" className="card space-y-2 p-5">
        <SpeechText text={state.opening.intake.asks === "why" ? say(state.reply) : state.reply} />
      </section>
    );
  }
  return state.verdict && <VerdictCard verdict={state.verdict} />;
}
