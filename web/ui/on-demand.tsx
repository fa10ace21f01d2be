import { type ComponentType, lazy, type ReactNode, Suspense } from "react";

/** A part that most visits never draw, kept out of the first load. It is blank until its code has come. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  const Part = lazy(async () => ({ default: await load() }));
  return (props) => (
    <Suspense>
      <Part {...props} />
    </Suspense>
  );
}
