import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mainFileOf } from "../../src/core/case/findings.ts";
import { type Effect, effectsOf } from "../../src/core/patch/effects.ts";
import { HEADINGS } from "../../src/core/present/passages.ts";
import { captionOf } from "../../src/core/present/wording.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { ChangedFile } from "../evidence/changed-file.tsx";
import { ProposalChip } from "../evidence/chips.tsx";
import { IconButton } from "../ui/button.tsx";
import { saveFile } from "../ui/save-file.ts";
import { Segments } from "../ui/segments.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { PatchButtons } from "./patch-buttons.tsx";
import { useRealVerdict } from "./use-real-verdict.ts";

const VIEWS = { changes: { label: "Changes" }, whole: { label: "Whole file" } };
const PASTED_VIEWS = { ...VIEWS, whole: { label: "As pasted" } };
const FOLD = 30;

function SaveButton({ path, code }: { path: string; code: string | null }): ReactNode {
  if (code === null) return null;
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (
    <IconButton label={`Download ${name}`} icon={Download} onClick={() => saveFile(name, code)} />
  );
}

export function VerdictCode({ verdict }: { verdict: Verdict }): ReactNode {
  const { state } = useViewer();
  const { asPasted } = verdict;
  const real = useRealVerdict(verdict);
  const isReview = state.kind.delivers === "report";
  const isPaste = asPasted !== undefined || (state.opening.intake.isPasted && !isReview);
  const [view, setView] = useState<keyof typeof VIEWS>(isPaste ? "whole" : "changes");
  const pasted = asPasted && view === "whole" ? { [mainFileOf(state)]: asPasted } : {};
  const isMain = ({ path }: Effect): number => Number(path === mainFileOf(state));
  const files = effectsOf(state, { ...verdict, files: { ...verdict.files, ...pasted } }).sort(
    (first, second) => isMain(second) - isMain(first),
  );
  const realCode = (path: string): string | null =>
    (path in pasted ? real?.asPasted : real?.files[path]) ?? null;
  const changes = files.some(({ before }) => before !== undefined);
  const label = state.proposals.get(verdict.proposalId ?? "")?.candidate?.label;
  if (files.length === 0) return null;

  return (
    <>
      <section aria-label="Code" className="space-y-2">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="eyebrow">{captionOf(state, verdict)}</h3>
          {verdict.proposalId && <ProposalChip id={verdict.proposalId} />}
          <span className="flex-1 font-medium">{label}</span>
          {changes && (
            <Segments
              label="Show"
              choices={isPaste ? PASTED_VIEWS : VIEWS}
              value={view}
              onChange={setView}
            />
          )}
        </div>
        <ShortList items={files} first={6} className="space-y-2">
          {(effect) => {
            const { path, from } = effect;
            // Only the server's downloads are in a file's own encoding and line ends.
            const isPlain = from === undefined && effect.notes.length === 0;
            return (
              <ChangedFile
                effect={effect}
                whole={
                  view === "whole" || (effect.before === effect.after && effect.notes.length === 0)
                }
                fold={FOLD}
                actions={isPlain && <SaveButton path={path} code={realCode(path)} />}
                copied={realCode(path)}
              />
            );
          }}
        </ShortList>
        {real?.patch && !isReview && (
          <PatchButtons patch={real.patch} last={real.sinceParent?.patch} />
        )}
      </section>
      {verdict.regression && (
        <RegressionTest
          source={verdict.regression.source}
          real={real?.regression?.source ?? null}
        />
      )}
    </>
  );
}

function RegressionTest({ source, real }: { source: string; real: string | null }): ReactNode {
  const { state } = useViewer();
  const [{ language }, mainFile] = [state.opening.intake, mainFileOf(state)];
  const path = `regression${mainFile.slice(mainFile.lastIndexOf("."))}`;
  return (
    <CodeBlock
      code={source}
      copied={real}
      fold={12}
      language={language}
      title={<h3 className="eyebrow">{HEADINGS.regression}</h3>}
      actions={<SaveButton path={path} code={real} />}
    />
  );
}
