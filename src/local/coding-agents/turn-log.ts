import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import { structuredPatch } from "diff";
import { clipped } from "../../core/present/text.ts";
import type { Written } from "../../models/live-text.ts";

const MOST = { entry: 2000, message: 200_000, log: 200_000, diffMs: 200 };

type Entry =
  | { type: "message" | "thought"; text: string }
  | { type: "tool"; call: ToolCallUpdate; text: string };

/** One turn of an agent's, as the transcript shows it. Its last message is the reply, and the rest its work. */
export class TurnLog {
  readonly #entries: Entry[] = [];
  readonly #workspace: string;

  constructor(workspace: string) {
    this.#workspace = workspace;
  }

  add(update: SessionUpdate): void {
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      return this.#addCall(update);
    }
    if (
      update.sessionUpdate !== "agent_message_chunk" &&
      update.sessionUpdate !== "agent_thought_chunk"
    )
      return;
    if (update.content.type !== "text") return;
    const type = update.sessionUpdate === "agent_message_chunk" ? "message" : "thought";
    const last = this.#entries.at(-1);
    if (last?.type !== type) this.#entries.push({ type, text: update.content.text });
    else if (last.text.length < MOST.message) last.text += update.content.text;
  }

  written(): Written {
    const reply = this.#entries.findLast(
      ({ type, text }) => type === "message" && text.trim() !== "",
    );
    const work = this.#entries.filter((entry) => entry !== reply).map(({ text }) => text.trim());
    const relative = (text: string): string => text.replaceAll(`${this.#workspace}/`, "");
    return {
      text: relative(reply?.text ?? ""),
      reasoning: relative(clipped(work.filter(Boolean).join("\n\n"), MOST.log)),
    };
  }

  #addCall(update: ToolCallUpdate): void {
    let entry = this.#entries.findLast(
      (each) => each.type === "tool" && each.call.toolCallId === update.toolCallId,
    );
    if (entry?.type !== "tool")
      this.#entries.push((entry = { type: "tool", call: update, text: "" }));
    const given = Object.entries(update).filter(
      ([, value]) => value !== null && value !== undefined,
    );
    entry.call = { ...entry.call, ...Object.fromEntries(given) };
    entry.text = describe(entry.call);
  }
}

/** What a tool printed is left out: it is long, and the verdict rests on none of it. */
function describe({ title, kind, status, content }: ToolCallUpdate): string {
  const edits = (content ?? []).flatMap((part) => {
    if (part.type !== "diff") return [];
    const options = { context: 1, timeout: MOST.diffMs };
    const patch = structuredPatch("", "", part.oldText ?? "", part.newText, "", "", options);
    const lines = patch?.hunks
      .flatMap((hunk) => hunk.lines)
      .filter((line) => !line.startsWith("\\"));
    return [part.path, ...(lines ?? [])];
  });
  const heading = `▸ ${kind && kind !== "other" ? `${kind}: ` : ""}${title ?? "A tool"}${status === "failed" ? " (failed)" : ""}`;
  return clipped([heading, ...edits].join("\n"), MOST.entry);
}
