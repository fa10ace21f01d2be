import type { ReactNode } from "react";
import { NarrowBar } from "./shell.tsx";
import { useTitle } from "./use-title.ts";

interface PageProps {
  title: string;
  /** Beside the title. */
  tools?: ReactNode;
  children: ReactNode;
}

/** A column of sections, for every page but a case and the first. */
export function Page({ title, tools, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <>
      <NarrowBar />
      <div className="relative flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl space-y-10 px-4 py-6 sm:px-8 lg:py-12">
          <header className="flex flex-wrap items-center gap-x-2 gap-y-3">
            <h1 className="mr-auto font-serif text-4xl tracking-tight">{title}</h1>
            {tools}
          </header>
          {children}
        </div>
      </div>
    </>
  );
}

export function Section(props: {
  title: string;
  about?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={props.title} className="space-y-3">
      <div>
        <h2 className="font-serif text-2xl">{props.title}</h2>
        <p className="text-muted">{props.about}</p>
      </div>
      {props.children}
    </section>
  );
}
