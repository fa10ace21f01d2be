import { useAgent } from "agents/react";
import { useRef } from "react";
import type { FollowMessage, JuryMessage, JurySummary } from "../../src/core/api/socket.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { isFinal } from "../server/query-client.ts";
import { send } from "../server/request.ts";
import type { CaseRecord } from "../viewer/case-record.ts";

export type Connection = "live" | "lost" | "gone";

interface SocketProps {
  /** A case's or a share's, under /api. */
  path: string;
  record: CaseRecord;
  onConnection: (connection: Connection) => void;
  onSummary: (summary: JurySummary) => void;
}

/** Fast enough to read as typing, and slow enough to leave the cores to an embedded model. */
const REDRAW_MS = 150;

/** Keeps a record up to date for as long as it is rendered. */
export default function Socket({ path, record, onConnection, onSummary }: SocketProps): null {
  const redraw = useRef<number>(undefined);

  function follow(): void {
    const message: FollowMessage = { type: "follow", after: record.events.length };
    socket.send(JSON.stringify(message));
  }

  const socket = useAgent<JurySummary>({
    agent: "Jury",
    basePath: `${path.slice(1)}/socket`,
    minReconnectionDelay: 500,
    maxReconnectionDelay: 4000,
    onStateUpdate: onSummary,
    onOpen() {
      onConnection("live");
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
      onConnection("lost");
      send("GET", `${path}?after=${record.events.length}`).catch((error: unknown) => {
        // After a 401 the sign-in form takes the page's place, and the case is still there.
        const isSignedOut = error instanceof Refusal && error.status === 401;
        if (isFinal(error) && !isSignedOut) onConnection("gone");
      });
    },
  });
  return null;
}
