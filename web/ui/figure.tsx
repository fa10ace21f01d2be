import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";

interface FigureProps {
  name: string;
  value: ReactNode;
  /** Under the value. */
  children?: ReactNode;
}

export function Figures({ children }: { children: ReactNode }): ReactNode {
  return <dl className="flex flex-wrap gap-2 *:flex-1 *:basis-32">{children}</dl>;
}

/** One number that matters, in a row of `Figures`. */
export function Figure({ name, value, children }: FigureProps): ReactNode {
  return (
    <div className="rounded-lg border bg-card px-3 py-2.5">
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="font-serif text-xl leading-8 whitespace-nowrap sm:text-2xl">{value}</dd>
      {children && <dd className="text-xs text-muted tabular-nums">{children}</dd>}
    </div>
  );
}

export function Proportion(props: {
  name: string;
  part: number;
  whole: number;
  noun: string;
}): ReactNode {
  const { name, part, whole, noun } = props;
  if (whole === 0) return null;
  return (
    <Figure name={name} value={`${part} of ${counted(whole, noun)}`}>
      <progress aria-hidden value={part} max={whole} className="bar w-full" />
    </Figure>
  );
}
