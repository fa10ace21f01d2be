import { type ComponentType, type ReactNode, useEffect, useState } from "react";

/**
 * A part that is kept out of the first load. It is blank until its code has come.
 * It does without `lazy`, since React holds a suspended part back for 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  let loaded: { Part: ComponentType<Props> } | undefined;
  return function OnDemand(props) {
    const [arrival, setArrival] = useState<{ Part?: ComponentType<Props>; error?: Error }>(
      loaded ?? {},
    );
    useEffect(() => {
      if (arrival.Part) return;
      load().then(
        (Part) => {
          loaded = { Part };
          setArrival(loaded);
        },
        (error: Error) => setArrival({ error }),
      );
    }, [arrival.Part]);
    if (arrival.error) throw arrival.error;
    return arrival.Part && <arrival.Part {...props} />;
  };
}
