import { type Agent, getAgentByName } from "agents";
import { PROJECT_LIMITS } from "../core/api/projects.ts";
import type { Delta } from "../core/api/socket.ts";
import type { CaseState } from "../core/case/state.ts";
import { workspaceOf } from "../core/case/check-spec.ts";
import { isAgent } from "../core/case/agent-seats.ts";
import { changedPaths } from "../core/patch/change.ts";
import type { Seat, Turn } from "../core/record/debate.ts";
import type { KnownFiles } from "../core/record/files.ts";
import { pathsNamed } from "../core/read/replies/proposal.ts";
import { openForChange } from "../projects/open-files.ts";
import { projectStore } from "../projects/store.ts";
import type { JurorAgent, JuryEnv } from "./addresses.ts";
import { agentOrder } from "./agent-order.ts";
import type { TurnEnding } from "./case-runner.ts";
import { promptFor, usesTools } from "./prompts/prompt-for.ts";
import { readTurn } from "./turn-stream.ts";

type JurorStub = DurableObjectStub<Agent & JurorAgent>;

function jurorAt(env: JuryEnv, state: CaseState, seatId: string): Promise<JurorStub> {
  return getAgentByName(env.JUROR, `${state.opening.id}:${seatId}`);
}

/** Every juror that has been given a turn. */
export function spawnedJurors(env: JuryEnv, state: CaseState): Promise<JurorStub[]> {
  const seats = new Set(state.turns.values().map(({ seat }) => seat));
  return Promise.all([...seats].map((seatId) => jurorAt(env, state, seatId)));
}

export async function stopTurn(env: JuryEnv, state: CaseState, { id, seat }: Turn): Promise<void> {
  await (await jurorAt(env, state, seat)).stop(id);
}

interface JurorTurn {
  owner: string;
  state: CaseState;
  /** The case as the juror may see it. */
  masked: CaseState;
  seat: Seat;
  turn: Turn;
}

/** Gives a juror its turn, and opens any file of the project that its reply goes on to edit. */
export async function askJuror(
  env: JuryEnv,
  { owner, state, masked, seat, turn }: JurorTurn,
  onDelta: (delta: Delta) => void,
): Promise<TurnEnding> {
  const order = {
    owner,
    seat,
    turn: { id: turn.id, name: turn.name },
    prompt: promptFor(masked, seat, turn),
    ...(isAgent(seat.model)
      ? { agent: agentOrder(state, masked, turn) }
      : usesTools(state, seat, turn) && {
          workspace: { ...workspaceOf(state), secrets: state.secrets },
        }),
  };
  const juror = await jurorAt(env, state, seat.id);
  const ending = await readTurn(await juror.takeTurn(order), onDelta);

  if (!("reply" in ending) || (turn.name !== "propose" && turn.name !== "revise")) return ending;
  const { change, text } = ending.reply;
  const paths = change && "files" in change ? changedPaths(change) : pathsNamed(text);
  return { ...ending, opened: await openPaths(env, owner, state, paths) };
}

/** The project's files at these paths that the record lacks. */
export async function openPaths(
  env: JuryEnv,
  owner: string,
  { opening: { project }, files }: CaseState,
  named: string[],
): Promise<KnownFiles | undefined> {
  if (!project) return undefined;
  const paths = named.filter((path) => !Object.hasOwn(files, path));
  const { contents: _, ...opened } = await openForChange(
    projectStore(env, owner),
    project.id,
    paths.slice(0, PROJECT_LIMITS.filesInReply),
  );
  return Object.keys(opened.files).length > 0 || opened.binaries ? opened : undefined;
}
