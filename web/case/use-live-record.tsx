import { lazy, type ReactNode, Suspense, useState } from "react";
import type { JurySummary } from "../../src/core/api/socket.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { CaseRecord } from "../viewer/case-record.ts";
import type { Connection } from "./socket.tsx";

// The case is drawn from its events while the socket's client is still being fetched.
const Socket = lazy(() => import("./socket.tsx"));

interface LiveRecord {
  record: CaseRecord;
  connection: Connection;
  waitingForModel: boolean;
  /** Draws nothing. The record is live for as long as this is rendered. */
  socket: ReactNode;
}

export function useLiveRecord(path: string, events: CaseEvent[]): LiveRecord {
  const [record] = useState(() => new CaseRecord(events));
  const [connection, setConnection] = useState<Connection>("live");
  const [waitingForModel, setWaitingForModel] = useState(false);
  const socket = (
    <Suspense>
      <Socket
        path={path}
        record={record}
        onConnection={(next) => setConnection((before) => (before === "gone" ? before : next))}
        onSummary={(summary: JurySummary) => setWaitingForModel(summary.waitingForModel)}
      />
    </Suspense>
  );
  return { record, connection, waitingForModel, socket };
}
