import type { ReactNode } from "react";
import { counted } from "../../src/core/case/wording.ts";
import { size } from "../../src/core/export/quantities.ts";
import type { Opening } from "../../src/core/record/event.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { languageOf } from "../../src/core/source/language.ts";
import { CodeBlock, FileName } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { Value } from "../evidence/chips.tsx";
import { LeftOutList } from "../evidence/left-out.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useCourt } from "../viewer/court.ts";
import { Clerk } from "./clerk.tsx";

const LANGUAGES = new Map([
  ["javascript", "JavaScript"],
  ["typescript", "TypeScript"],
]);
const NOT_A_TEST = {
  observed: "the wrong result that you saw",
  illustrative: "one of many valid results",
};

/** To follow "The clerk". */
function introduce({ intake, seats, parentId }: Opening): string {
  const { asks, kind, language, entry } = intake;
  if (asks === "chat")
    return "finds nothing here about programming, so it gets an answer and no trial.";
  const name = LANGUAGES.get(language) ?? language.charAt(0).toUpperCase() + language.slice(1);
  const subject =
    asks === "question" ? "a question with no code to run" : `a ${kind} case in ${name}`;
  const about = asks === "code" && entry.name ? `, about \`${entry.name}\`` : "";
  const jury =
    seats.length > 0
      ? `A jury of ${seats.length} is seated.`
      : "With no model, the evidence alone decides.";
  return `reads this${parentId ? " follow-up" : ""} as ${subject}${about}. ${jury}`;
}

export function OpeningNote({ seq }: { seq: number }): ReactNode {
  const { opening } = useCourt().state;
  const { intake, project } = opening;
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
              <Value>{prose ?? showInput(body)}</Value> is read as {NOT_A_TEST[meaning]}, and is not
              a test.
            </p>
          ),
      )}
      {files.length > 0 && (
        <Fold label={`The code as it came: ${counted(files.length, "file")}`}>
          <ShortList items={files} first={5} className="space-y-2 text-ink">
            {([path, code]) => (
              <CodeBlock code={code} language={languageOf(path)} title={<FileName path={path} />} />
            )}
          </ShortList>
        </Fold>
      )}
      <LeftOutList leftOut={intake.leftOut} />
    </Clerk>
  );
}
