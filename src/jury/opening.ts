import type { CaseRequest } from "../core/api/cases.ts";
import type { CaseState } from "../core/case/state.ts";
import { readIntake } from "../core/read/message/read-intake.ts";
import { fillSeats, PRESETS } from "../core/case/presets.ts";
import type { Seat } from "../core/record/debate.ts";
import type { Budget, Fact, Opening } from "../core/record/event.ts";
import type { Project } from "../core/record/files.ts";
import type { ZoneAndLocale } from "../core/record/intake.ts";
import { Refusal } from "../core/refusal.ts";
import { unmaskedAsAsked, withRealValues } from "../core/secrets/request.ts";
import { testsToKeep } from "../core/verdict/kept-tests.ts";
import { paragraphs } from "../core/present/text.ts";
import { answerWhy } from "../core/present/why.ts";
import type { Roster } from "../models/roster.ts";
import { isProject } from "../projects/file-kinds.ts";
import { saveChanged } from "../projects/changed-project.ts";
import { saveFiles } from "../projects/save.ts";
import { getProject, projectStore } from "../projects/store.ts";
import type { JuryEnv } from "./addresses.ts";
import { gatherSecrets } from "./gather-secrets.ts";
import { readParent, taskSoFar } from "./parent.ts";
import { environmentFor, filesAfter, startingTree } from "./starting-tree.ts";

/** Turns a request into all that a case starts from. */
export async function buildOpening(
  env: JuryEnv,
  owner: string,
  id: string,
  given: CaseRequest,
  roster: Roster,
): Promise<Opening> {
  const parent =
    given.parentId === undefined ? undefined : await readParent(env, owner, given.parentId);
  const request = parent ? withRealValues(given, parent.secrets) : given;
  const stored = await projectOf(env, owner, request, parent);
  const start = stored && (await startingTree(projectStore(env, owner), stored, request, parent));
  const inherited = parent && (start?.known ?? filesAfter(parent));
  const intake = readIntake(start ? { ...request, files: start.known.files } : request, {
    project: stored,
    formats: start?.known.formats,
    binaries: start?.known.binaries,
    contents: start?.contents,
    parent: parent &&
      inherited && {
        intake: { ...parent.opening.intake, entry: parent.entry, formats: inherited.formats },
        files: inherited.files,
      },
  });
  const project =
    stored && start?.inherited && intake.asks !== "why"
      ? await saveChanged(env, owner, stored, start.inherited)
      : stored;

  const message = paragraphs(request.task, request.intent);
  if (request.intent) intake.task = paragraphs(request.task && intake.task, request.intent);
  const found = await gatherSecrets(
    { intake, project, message },
    { known: parent?.secrets, words: request.tests ?? [], store: projectStore(env, owner) },
  );
  const { secrets, notes } = unmaskedAsAsked(found, request.unmask ?? []);
  intake.notes.push(...notes);

  // What the user has installed may have changed since the parent was filed.
  const unstamped = parent?.opening.environment && {
    ...parent.opening.environment,
    stamp: undefined,
  };
  const preset = request.preset ?? roster.preset;
  const allowed = parent?.install === "allowed" ? parent.opening.intake.packages : [];
  return {
    format: 1,
    id,
    message,
    intake,
    project,
    secrets,
    install:
      request.install ??
      (allowed.length > 0 && intake.packages.every((name) => allowed.includes(name))),
    preset,
    seats: fillSeats(preset, roster.models),
    budget: { ...PRESETS[preset].budget, ...roster.budget, ...request.budget },
    place: zoneAndLocaleOf(request, parent),
    environment: environmentFor(request.environment ?? unstamped, intake, start),
    parentId: request.parentId,
    answer: parent && intake.asks === "why" ? answerWhy(parent, intake.task) : undefined,
    inherited: parent && { task: taskSoFar(parent), tests: testsToKeep(parent) },
  };
}

function zoneAndLocaleOf(
  { zone, locale }: CaseRequest,
  parent: CaseState | undefined,
): ZoneAndLocale {
  const place = { ...parent?.opening.place, ...(zone && { zone }), ...(locale && { locale }) };
  try {
    new Intl.DateTimeFormat(place.locale, { timeZone: place.zone }).format();
  } catch {
    const message = `The zone or locale is not known. Give a zone such as "Europe/Paris" and a locale such as "fr-FR", or leave them out.`;
    throw new Refusal("unknown_place", message);
  }
  return place;
}

/** A resumed case is seated by today's settings, and has its whole budget again. */
export function resumption(state: CaseState, roster: Roster): Fact {
  const seats: Seat[] = fillSeats(state.opening.preset, roster.models);
  const grant: Budget = { ...state.opening.budget, ...roster.budget };
  const { modelCalls, inputTokens, outputTokens } = state.usage;
  const budget = {
    calls: modelCalls + grant.calls,
    tokens: inputTokens + outputTokens + grant.tokens,
    seconds: state.spentMs / 1000 + grant.seconds,
  };
  return { type: "case.resumed", seats, budget };
}

async function projectOf(
  env: JuryEnv,
  owner: string,
  { projectId, files, formats, testCommand }: CaseRequest,
  parent: CaseState | undefined,
): Promise<Project | undefined> {
  const hasFiles = files !== undefined && Object.keys(files).length > 0;
  if (projectId !== undefined && hasFiles) {
    const message =
      "A case takes files or a projectId, not both. Upload them together as one project.";
    throw new Refusal("files_and_project", message);
  }
  let project = hasFiles ? undefined : parent?.opening.project;
  if (projectId !== undefined) project = await getProject(env, owner, projectId);
  else if (hasFiles && isProject(files, testCommand))
    project = await saveFiles(env, owner, files, { formats });
  return project && { ...project, testCommand: testCommand?.trim() || project.testCommand };
}
