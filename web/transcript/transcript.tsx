import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import {
  memo,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { PlainText } from "../code/prose.tsx";
import { UserBubble } from "../viewer/request-message.tsx";
import { EventNote, PollQuestion } from "./system-note.tsx";
import type { TranscriptEntry } from "./entries.ts";
import { JurorTurn } from "./juror-turn.tsx";
import { Runs } from "./runs.tsx";

interface TranscriptProps {
  entries: TranscriptEntry[];
  scroller: HTMLElement;
  target?: number;
}

/** Up to this many are all in the page, where the browser's search and a screen reader find them. */
const WHOLE_UP_TO = 80;

const READERS_ACTS = ["wheel", "pointerdown", "keydown"];

export function Transcript({ entries, scroller, target }: TranscriptProps): ReactNode {
  const list = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const above = list.current?.previousElementSibling;
    const measure = (): void => setTop(list.current?.offsetTop ?? 0);
    const observer = new ResizeObserver(measure);
    if (above) observer.observe(above);
    measure();
    return () => observer.disconnect();
  }, []);

  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller,
    getItemKey: useCallback(
      (index: number) => `${entries[index]?.type} ${entries[index]?.seq}`,
      [entries],
    ),
    estimateSize: () => 120,
    overscan: entries.length <= WHOLE_UP_TO ? WHOLE_UP_TO : 5,
    scrollMargin: top,
    useFlushSync: false,
  });
  const items = virtualizer.getVirtualItems();
  const before = (items[0]?.start ?? top) - top;
  const after = virtualizer.getTotalSize() - ((items.at(-1)?.end ?? top) - top);

  const targetIndex = target ? entries.findLastIndex(({ seq }) => seq <= target) : -1;
  const showTarget = useEffectEvent(() =>
    virtualizer.scrollToIndex(targetIndex, { align: "center" }),
  );
  // Code that loads on demand moves the target, so it is held in view until the reader acts.
  const isHeld = useRef(false);
  useEffect(() => {
    isHeld.current = targetIndex >= 0;
    const listening = new AbortController();
    for (const act of READERS_ACTS) {
      addEventListener(act, () => (isHeld.current = false), { signal: listening.signal });
    }
    return () => listening.abort();
  }, [targetIndex]);
  const end = top + virtualizer.getTotalSize();
  useEffect(() => {
    if (isHeld.current) showTarget();
  }, [targetIndex, end]);

  return (
    <section
      ref={list}
      aria-label="Transcript"
      style={{ paddingTop: before, paddingBottom: after }}
    >
      {items.map(({ key, index }) => (
        <div
          key={key}
          ref={virtualizer.measureElement}
          data-index={index}
          aria-current={index === targetIndex || undefined}
          className={clsx(
            "-mx-2 rounded-xl px-2 py-2.5 empty:py-0",
            index === targetIndex && "bg-card ring-2 ring-brass/60",
          )}
        >
          {entries[index] && <Row entry={entries[index]} />}
        </div>
      ))}
    </section>
  );
}

const Row = memo(function Row({ entry }: { entry: TranscriptEntry }): ReactNode {
  switch (entry.type) {
    case "heading":
      return (
        <h2 className="flex items-center gap-3 pt-3 font-serif text-lg after:flex-1 after:border-t after:border-line">
          {entry.text}
        </h2>
      );
    case "turn":
      return <JurorTurn entry={entry} />;
    case "poll":
      return <PollQuestion entry={entry} />;
    case "runs":
      return <Runs entry={entry} />;
    case "system":
      return <EventNote entry={entry} />;
    case "remark":
      return (
        <UserBubble>
          <PlainText text={entry.text} />
        </UserBubble>
      );
    case "answer":
      return (
        <UserBubble>
          Answered: <code className="literal">{entry.label}</code>
        </UserBubble>
      );
  }
});
