import { type ReactNode, useEffect, useRef } from "react";
import { LacksScope, useMay } from "../access/scopes.tsx";
import { CaseComposer } from "../composer/case-composer.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { ModelNotice, SandboxNotice, SmallModelAdvice } from "../settings/model-notice.tsx";
import { ModelOffers } from "../settings/model-offers.tsx";
import { NarrowBar } from "../shell/shell.tsx";
import { useTitle } from "../shell/use-title.ts";
import { KIND_ICONS } from "../labels/kinds.ts";
import { Avatar } from "../labels/roles.tsx";
import { EXAMPLES } from "./examples.ts";

const SEATED = ["architect", "developer", "tester", "reviewer"];

/** It takes the place of an example that is still as it came, and goes below anything else. */
function withExample(text: string, example: string): string {
  const shown = EXAMPLES.find(({ message }) => text.endsWith(message))?.message ?? "";
  const typed = text.slice(0, text.length - shown.length).trimEnd();
  return typed ? `${typed}\n\n${example}` : example;
}

export function HomePage(): ReactNode {
  useTitle(undefined);
  const [text, setText] = useDraft("new");
  const mayWrite = useMay("write");
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);

  function tryExample(message: string): void {
    setText(withExample(text, message));
    box.current?.focus();
  }

  return (
    <>
      <NarrowBar />
      <div className="relative flex flex-1 overflow-y-auto">
        <div className="m-auto w-full max-w-3xl space-y-4 px-4 pt-4 pb-10 sm:px-8 lg:pb-24">
          <header className="pb-3 text-center sm:pb-5">
            <div
              aria-hidden
              className="mx-auto mb-6 flex w-fit gap-2 border-b-2 border-edge px-2 pb-2"
            >
              {SEATED.map((role) => (
                <Avatar key={role} author={role} className="size-9" />
              ))}
            </div>
            <h1 className="font-serif text-4xl tracking-tight sm:text-5xl">
              Put your code on trial.
            </h1>
            <p className="mx-auto mt-3 max-w-lg text-[0.9375rem] leading-relaxed text-balance text-muted">
              AI jurors propose, argue and vote, a sandbox runs every claim they make, and you get
              the code with the evidence for it.
            </p>
          </header>
          <ModelNotice />
          <ModelOffers />
          <SandboxNotice />
          {mayWrite ? (
            <CaseComposer ref={box} draftName="new" />
          ) : (
            <LacksScope scope="write">file cases</LacksScope>
          )}
          <ul
            aria-label="Examples"
            hidden={!mayWrite}
            className="grid grid-cols-2 gap-2 sm:grid-cols-3"
          >
            {EXAMPLES.map(({ kind, title, summary, message }) => {
              const Icon = KIND_ICONS[kind];
              return (
                <li key={kind} className="flex">
                  <button
                    type="button"
                    onClick={() => tryExample(message)}
                    className="flex w-full gap-2.5 rounded-xl border p-3 text-left transition-colors hover:border-edge hover:bg-card"
                  >
                    <Icon className="mt-0.5 text-brass" />
                    <span>
                      <span className="block font-medium">{title}</span>
                      <span className="text-[0.8125rem] text-muted max-sm:hidden">{summary}</span>
                    </span>
                  </button>
                </li>
              );
            })}
          </ul>
          <div className="mx-auto max-w-xl text-center text-balance">
            <SmallModelAdvice />
          </div>
        </div>
      </div>
    </>
  );
}
