import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";
import type { Opening } from "../../src/core/record/event.ts";
import { CodeBlock, FileName } from "../code/code-block.tsx";
import { LeftOutList } from "../evidence/left-out.tsx";
import { MaskedList } from "../evidence/masked-list.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";

/** What a case started from. */
export function OpeningDetails({
  opening: { intake, inherited },
}: {
  opening: Opening;
}): ReactNode {
  const files = Object.entries(intake.files);
  return (
    <>
      {inherited?.task && (
        <Fold label="What was asked earlier">
          <p className="whitespace-pre-wrap text-ink">{inherited.task}</p>
        </Fold>
      )}
      {files.length > 0 && (
        <Fold label={`The original code: ${counted(files.length, "file")}`}>
          <ShortList items={files} first={5} className="space-y-2 text-ink">
            {([path, code]) => (
              <CodeBlock code={code} language={path} title={<FileName path={path} />} />
            )}
          </ShortList>
        </Fold>
      )}
      <MaskedList />
      <LeftOutList leftOut={intake.leftOut} />
    </>
  );
}
