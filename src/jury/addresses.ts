import { type Agent, getAgentByName } from "agents";
import type { Action, Answer, CaseRequest, CaseView } from "../core/api/cases.ts";
import type { CheckResult } from "../core/record/check.ts";
import type { Opening } from "../core/record/event.ts";
import type { Refusable } from "../core/refusal.ts";
import type { CaseScores } from "../core/verdict/scores.ts";
import type { ProjectEnv } from "../projects/store.ts";
import type { CaseNote } from "./summaries.ts";
import type { TurnOrder } from "./turn-stream.ts";

/** By the ids that an archive has for cases and projects, those that they have here. */
export type NewIds = Map<string, string>;

/** A case from an archive, as the history will list it. */
export interface Arrival {
  /** The title that the user chose. */
  title: string | null;
  thread: string;
  note: CaseNote;
  /** The time of its last event. */
  changedAt: number;
  message: string;
  projectId?: string;
}

/** What agents/jury.ts answers. */
export interface JuryAgent {
  open(owner: string, opening: Opening, request: CaseRequest): CaseView;
  /** The request that it was filed with, to be filed again with a correction. */
  request(): Promise<Refusable<CaseRequest>>;
  /** Takes a case's file from an archive, unless it has a record. The caller lists it in the history. */
  restore(
    owner: string,
    file: ReadableStream<Uint8Array>,
    newIds: NewIds,
  ): Promise<Refusable<Arrival>>;
  scores(): CaseScores;
  storedFiles(): string | undefined;
  /** The record as it is now, for a tar, which needs a member's size before its bytes. */
  measuredRecord(): { size: number; stream: ReadableStream<Uint8Array> };
  ownerOf(): string | null;
  /** With the real bytes, for the owner alone. */
  view(waitSeconds?: number): Promise<CaseView>;
  eventStream(after: number, waitSeconds: number): Promise<ReadableStream<Uint8Array>>;
  /** The record with its secrets, where `eventStream` has placeholders. */
  realStream(): ReadableStream<Uint8Array>;
  mask(text: string): string;
  answer(answer: Answer): Promise<Refusable<CaseView>>;
  /** A case that was waiting or stopped goes on, since the action may be what it lacked. */
  act(action: Action): Promise<Refusable<CaseView>>;
  cancel(): Promise<Refusable<CaseView>>;
  resume(): Promise<Refusable<CaseView>>;
  receive(checkId: string, result: CheckResult, ms: number): void;
  /** Takes up work that a restart or a lost message dropped. It is also the watchdog's callback. */
  wake(): Promise<void>;
  dismissViewers(shareId: string): void;
  erase(): Promise<void>;
}

/** What agents/juror.ts answers. */
export interface JurorAgent {
  /** A repeated turn joins the one in flight, or gets the stored reply: no reply is paid for twice. */
  takeTurn(order: TurnOrder): ReadableStream<Uint8Array>;
  /** One turn, or else all of them. */
  stop(turnId?: string): void;
  erase(): void;
}

export interface JuryEnv extends ProjectEnv {
  JURY: DurableObjectNamespace<Agent & JuryAgent>;
  JUROR: DurableObjectNamespace<Agent & JurorAgent>;
}

export type JuryStub = DurableObjectStub<Agent & JuryAgent>;

/** It checks no owner. A request reaches a Jury through `ownCase`. */
export function juryOf(env: JuryEnv, caseId: string): Promise<JuryStub> {
  return getAgentByName(env.JURY, caseId);
}
