import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "./button.tsx";

interface DeadEndProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

/** Fills a page that has nothing to show, and says what to do next. */
export function DeadEnd({ icon: Icon, title, action, children }: DeadEndProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-3 p-8 text-center">
      <span className="grid size-12 place-items-center rounded-full bg-ink/6 text-muted">
        <Icon className="size-5" />
      </span>
      <h1 className="font-serif text-3xl">{title}</h1>
      <p className="mb-2 leading-relaxed text-muted">{children}</p>
      {action}
    </div>
  );
}

export function Loading({ children }: { children: string }): ReactNode {
  return (
    <output className="m-auto flex items-center justify-center gap-2 p-8 text-muted">
      <Spinner />
      {children}
    </output>
  );
}

/** In place of a list that has nothing in it. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="rounded-xl border border-dashed border-edge p-5 text-center text-muted">
      {children}
    </p>
  );
}
