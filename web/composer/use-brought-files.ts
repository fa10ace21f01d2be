import { fromEvent } from "file-selector";
import { useEffect, useEffectEvent, useState } from "react";
import { reportFailure } from "../ui/toasts.ts";

function carriesFiles(data: DataTransfer | null): boolean {
  return data?.types.includes("Files") ?? false;
}

/**
 * Takes files that are dropped or pasted anywhere in `target`, unless something inside it took them.
 * Says whether some are being dragged over it.
 */
export function useBroughtFiles(target: Document | Window, take: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const onBrought = useEffectEvent(async (event: Event) => {
    const { dataTransfer, clipboardData } = event as Partial<DragEvent & ClipboardEvent>;
    setDragging(false);
    // A copy from a document or a spreadsheet has a picture of itself beside its text.
    const isText =
      clipboardData?.types.includes("text/html") && clipboardData.types.includes("text/plain");
    if (event.defaultPrevented || isText || !carriesFiles(dataTransfer ?? clipboardData ?? null))
      return;
    event.preventDefault();
    take(clipboardData ? [...clipboardData.files] : ((await fromEvent(event)) as File[]));
  });

  useEffect(() => {
    const watching = new AbortController();
    const on = (type: string, listener: (event: DragEvent) => void): void =>
      target.addEventListener(type, listener as EventListener, { signal: watching.signal });
    on("dragover", (event) => {
      if (!carriesFiles(event.dataTransfer)) return;
      event.preventDefault();
      setDragging(true);
    });
    on("dragleave", ({ relatedTarget }) => !relatedTarget && setDragging(false));
    for (const type of ["drop", "paste"])
      on(type, (event) => void onBrought(event).catch(reportFailure));
    return () => watching.abort();
  }, [target]);
  return isDragging;
}
