import { z } from "zod";
import { type CaseRequest, CaseView } from "../core/api/cases.ts";
import { ErrorBody } from "../core/api/error.ts";
import { CasePage } from "../core/api/history.ts";
import { EventList } from "../core/api/shares.ts";
import { type CaseState } from "../core/case/state.ts";
import { applyEvent, foldEvents } from "../core/case/fold.ts";
import type { CaseEvent } from "../core/record/event.ts";
import { Refusal } from "../core/refusal.ts";

/** Short enough that no proxy takes a held request for a dead one. */
const POLL_SECONDS = 20;

type Body = object | Blob;

export interface Following {
  /** Goes on from here, and changes it in place. */
  state?: CaseState;
  signal?: AbortSignal;
  /** When to stop waiting, in milliseconds since 1970. */
  until?: number;
  /** `state` has already taken the event in. */
  onEvent?: (event: CaseEvent, state: CaseState) => void;
}

export function casePath(id: string, rest = ""): string {
  // A URL resolves these two even when they are escaped.
  if (/^\.{0,2}$/.test(id)) throw new Refusal("case_not_found", `"${id}" is not a case's id.`, 404);
  return `/api/cases/${encodeURIComponent(id)}${rest}`;
}

/** The HTTP API, as the command and the MCP tools call it. An error answer throws its `Refusal`. */
export class Api {
  readonly url: string;
  readonly #fetch: (request: Request) => Promise<Response>;

  constructor(url: string, fetch: (request: Request) => Promise<Response>) {
    this.url = url;
    this.#fetch = fetch;
  }

  async send(method: string, path: string, body?: Body, signal?: AbortSignal): Promise<Response> {
    const isJson = body !== undefined && !(body instanceof Blob);
    const response = await this.#fetch(
      new Request(this.url + path, {
        method,
        signal,
        // A key must not follow a redirect.
        redirect: "manual",
        headers: isJson ? { "content-type": "application/json" } : {},
        body: isJson ? JSON.stringify(body) : body,
      }),
    );
    if (response.ok) return response;
    const refused = ErrorBody.safeParse(await response.json().catch(() => undefined));
    if (!refused.success && response.status === 413) {
      const cause = `A proxy before ${this.url} refuses a request of this size, as Cloudflare does past 100 MB.`;
      throw new Refusal(
        "body_too_large",
        `${cause} Leave large files out with "ignore" in jury.config.json, or import fewer cases at a time.`,
        413,
      );
    }
    if (!refused.success) throw this.#stranger(`answered with status ${response.status}`);
    throw new Refusal(refused.data.error.code, refused.data.error.message, response.status);
  }

  async get<Answer>(
    path: string,
    schema: z.ZodType<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    return this.#read(await this.send("GET", path, undefined, signal), schema);
  }

  async post<Answer>(path: string, schema: z.ZodType<Answer>, body: Body = {}): Promise<Answer> {
    return this.#read(await this.send("POST", path, body), schema);
  }

  async file(request: CaseRequest): Promise<string> {
    return (await this.post("/api/cases", z.object({ id: z.string() }), request)).id;
  }

  async lastCase(): Promise<string> {
    const [newest] = (await this.get("/api/cases?limit=1", CasePage)).cases;
    if (!newest) throw new Refusal("no_cases", "There is no case yet. File one with `jury ask`.");
    return newest.id;
  }

  /** Unlike the record's, its verdict has the owner's secrets back in place. */
  view(id: string): Promise<CaseView> {
    return this.get(casePath(id), CaseView);
  }

  act(id: string, action: "answer" | "cancel" | "resume", body?: Body): Promise<CaseView> {
    return this.post(casePath(id, `/${action}`), CaseView, body);
  }

  /** Reads the record, and waits for more while the case is open. */
  async follow(id: string, following: Following = {}): Promise<CaseState> {
    const { signal, until = Infinity, onEvent } = following;
    let { state } = following;
    do {
      const seconds = Math.max(0, Math.min(POLL_SECONDS, (until - Date.now()) / 1000));
      const path = casePath(id, `/events?after=${state?.lastSeq ?? 0}&wait=${seconds}`);
      for (const event of (await this.get(path, EventList, signal)).events) {
        if (state) applyEvent(state, event);
        else state = foldEvents([event]);
        onEvent?.(event, state);
      }
      if (!state) throw this.#stranger("sent a case with no record");
    } while (state.status === "open" && Date.now() < until);
    return state;
  }

  pageOf(id: string): string {
    return `${this.url}/cases/${id}`;
  }

  async #read<Answer>(response: Response, schema: z.ZodType<Answer>): Promise<Answer> {
    const text = await response.text();
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw this.#stranger("sent an answer that cannot be read");
    }
  }

  #stranger(deed: string): Refusal {
    const remedy = "Check that it is Code Jury's own address, and that both are the same version.";
    return new Refusal("unexpected_answer", `${this.url} ${deed}. ${remedy}`, 502);
  }
}
