import { useAgent } from "agents/react";
import { useRef, useState } from "react";
import type { FollowMessage, JuryMessage, JurySummary } from "../../src/core/api/socket.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { isFinal, send } from "../server/request.ts";
import { CaseRecord } from "../viewer/case-record.ts";

export type Connection = "live" | "lost" | "gone";

interface LiveRecord {
  record: CaseRecord;
  connection: Connection;
  waitingForModel: boolean;
}

const REDRAW_MS = 50;

/** Keeps a record up to date from the socket under `path`, which is a case's or a share's. */
export function useLiveRecord(path: string, events: CaseEvent[]): LiveRecord {
  const [record] = useState(() => new CaseRecord(events));
  const [connection, setConnection] = useState<Connection>("live");
  const redraw = useRef<number>(undefined);

  function follow(): void {
    const message: FollowMessage = { type: "follow", after: record.events.length };
    socket.send(JSON.stringify(message));
  }

  const socket = useAgent<JurySummary>({
    agent: "Jury",
    basePath: `${path.slice(1)}/socket`,
    enabled: connection !== "gone",
    minReconnectionDelay: 500,
    maxReconnectionDelay: 4000,
    onOpen() {
      setConnection("live");
      follow();
    },
    onMessage({ data }: MessageEvent<string>) {
      const message = JSON.parse(data) as JuryMessage;
      if (message.type === "delta") record.hear(message);
      if (message.type === "events" && !record.append(message.events)) follow();
      redraw.current ??= window.setTimeout(() => {
        redraw.current = undefined;
        record.notify();
      }, REDRAW_MS);
    },
    // A refused socket gives no reason and would retry for ever, so ask over HTTP.
    onClose() {
      setConnection((before) => (before === "gone" ? before : "lost"));
      send("GET", `${path}?after=${record.events.length}`).catch((error: unknown) => {
        if (isFinal(error)) setConnection("gone");
      });
    },
  });

  return { record, connection, waitingForModel: socket.state?.waitingForModel ?? false };
}
