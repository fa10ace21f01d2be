import type { ReactNode } from "react";
import { KIND_WORDS } from "../../src/core/present/kind-words.ts";
import { size } from "../../src/core/present/quantities.ts";
import { counted, inlineCode, listed } from "../../src/core/present/text.ts";
import type { Opening } from "../../src/core/record/event.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { CodeBlock, FileName } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { Value } from "../evidence/chips.tsx";
import { LeftOutList } from "../evidence/left-out.tsx";
import { MaskedList } from "../evidence/masked-list.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useCourt } from "../viewer/court.ts";
import { useVoice } from "../words/voice.ts";
import { Clerk } from "./clerk.tsx";

const LANGUAGES = new Map([
  ["javascript", "JavaScript"],
  ["typescript", "TypeScript"],
  ["sql", "SQL"],
  ["postgresql", "PostgreSQL"],
  ["bash", "Bash"],
]);
const NOT_A_TEST = {
  observed: "the wrong result that you saw",
  illustrative: "one of many valid results",
};

/** To follow "The clerk". */
function introduce({ intake, seats, parentId }: Opening): string {
  const { asks, kind, language, entry, goal, fragment } = intake;
  if (asks === "why") return "answers this from the earlier case’s record, and holds no trial.";
  if (asks === "chat")
    return "finds nothing here about programming, so it gets an answer and no trial.";
  const name = LANGUAGES.get(language) ?? language.charAt(0).toUpperCase() + language.slice(1);
  const subject =
    asks === "question"
      ? "a question with no code to run"
      : `${KIND_WORDS[kind].subject}${goal ? ` for ${goal}` : ""} in ${name}`;
  const about = asks === "code" && entry.name ? `, about \`${entry.name}\`` : "";
  const missing = listed((fragment?.missing ?? []).slice(0, 8).map(inlineCode));
  const lacks =
    missing &&
    ` The paste uses ${missing} without defining ${fragment?.missing.length === 1 ? "it" : "them"}.`;
  const jury =
    seats.length > 0
      ? `A jury of ${seats.length} is seated.`
      : "With no model, the evidence alone decides.";
  return `reads this${parentId ? " follow-up" : ""} as ${subject}${about}.${lacks} ${jury}`;
}

export function OpeningNote({ seq }: { seq: number }): ReactNode {
  const { opening } = useCourt().state;
  const { intake, project, inherited } = opening;
  const say = useVoice();
  const files = Object.entries(intake.files);
  return (
    <Clerk seq={seq}>
      <p>
        <span className="font-semibold text-ink">The clerk</span>{" "}
        <PlainText text={[introduce(opening), ...intake.notes].join(" ")} />
      </p>
      {project && (
        <p>
          The project “{project.name}” has {counted(project.fileCount, "file")},{" "}
          {size(project.bytes)} in all.
        </p>
      )}
      {intake.examples.map(
        ({ meaning, body, prose }, index) =>
          meaning !== "wanted" && (
            <p key={index}>
              <Value>{prose ?? showInput(body)}</Value> is read as {say(NOT_A_TEST[meaning])}, and
              is not a test.
            </p>
          ),
      )}
      {inherited?.task && (
        <Fold label="What was asked earlier">
          <p className="whitespace-pre-wrap text-ink">{inherited.task}</p>
        </Fold>
      )}
      {files.length > 0 && (
        <Fold label={`The code as it came: ${counted(files.length, "file")}`}>
          <ShortList items={files} first={5} className="space-y-2 text-ink">
            {([path, code]) => (
              <CodeBlock code={code} language={path} title={<FileName path={path} />} />
            )}
          </ShortList>
        </Fold>
      )}
      <MaskedList />
      <LeftOutList leftOut={intake.leftOut} />
    </Clerk>
  );
}
