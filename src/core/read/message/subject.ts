import { profileOf } from "../../../languages/index.ts";
import type { Candidate } from "../../api/cases.ts";
import { KINDS } from "../../kinds/kinds.ts";
import { knownPath } from "../../patch/paths.ts";
import { readDiff } from "../../patch/read-diff.ts";
import type { CaseKind, Entry, Intake } from "../../record/intake.ts";
import { Refusal } from "../../refusal.ts";
import { joined } from "./blocks/blocks.ts";
import { ownDefinitions } from "./blocks/snippets.ts";
import { sourceOf } from "./candidates.ts";
import { declaredIn, findEntry } from "./entry.ts";
import { calledIn } from "./examples/names.ts";
import { firstFailure, framesIn } from "./frames.ts";
import { pathsOfCandidate } from "./given-change.ts";
import { nameFromWords, sourcePaths } from "./main-file.ts";
import type { Materials } from "./materials.ts";
import { newNameIn } from "./phrases.ts";
import { workspacePath } from "./request.ts";
import type { Submission } from "./submission.ts";

type Subject = Pick<Intake, "entry" | "mainFile" | "renamedFrom">;

/** What the tests will call, and the file in which they will find it. */
export function subjectOf(submission: Submission, kind: CaseKind, materials: Materials): Subject {
  const { language, context, request, snippets, report } = submission;
  const { files, candidates } = materials;
  const { judges, needsCode, followsTask, reproducesBug } = KINDS[kind];
  const changed = judges === "change" ? candidates.flatMap(pathsOfCandidate) : [];
  // The jury's tests must have something to load after the change too.
  const removed = new Set(candidates.flatMap(pathsRemoved));
  const all = sourcePaths(files, submission);
  const staying = all.filter((path) => !removed.has(path));
  const sources = staying.length > 0 || context.project ? staying : all;
  const touched = sources.filter((path) => changed.some((each) => knownPath(files, each) === path));
  const paths = touched.length > 0 ? touched : sources;
  // Code in a language that is not known may not be told from words, and jurors still read both.
  const lacksCode = profileOf(language).hasRunner && !context.project && paths.length === 0;
  if (needsCode && lacksCode) {
    const message = `There is no ${reproducesBug && snippets.length > 0 ? `${language} ` : ""}code to ${kind}. Paste it with the message, or send it in \`files\` or as a project.`;
    throw new Refusal(`nothing_to_${kind}`, message);
  }

  const inTask = new Set(materials.task);
  const withRole = (role: string): string[] =>
    snippets.filter((each) => each.role === role && inTask.has(each)).map(({ text }) => text);
  const testSnippets = withRole("tests");
  const words = joined(
    materials.task.filter(
      ({ kind: part, text }) => part !== "report" && !testSnippets.includes(text),
    ),
  );
  const rivals = candidates.map((candidate) => sourceOf(candidate, language)).filter(Boolean);
  const found = findEntry({
    language,
    words,
    tests: [...(request.tests ?? []), ...testSnippets].join("\n"),
    stub: withRole("stub").join("\n\n") || null,
    sources: paths.length > 0 ? paths.map((path) => files[path] ?? "") : rivals,
    traced: framesIn(firstFailure(report)).flatMap(({ name }) => name ?? []),
    mayBeNew: followsTask && !needsCode,
  });
  const renamed = kind === "build" ? renamedEntry(submission) : undefined;
  const entry = renamed ?? inheritedEntry(submission, kind, found) ?? found;
  const renamedFrom = (renamed && context.parent?.intake.entry.name) ?? undefined;

  const defines = (path: string): boolean =>
    ownDefinitions(files[path] ?? "", language).some(({ names }) => names[0] === entry.name);
  const parent = context.parent?.intake;
  const kept = parent?.language === language && !request.files ? parent.mainFile : undefined;
  const mainFile = kept ?? paths.find(defines) ?? paths[0];
  if (mainFile !== undefined || context.project)
    return { entry, renamedFrom, mainFile: mainFile ?? "" };
  const [delivered] = candidates.flatMap((candidate) =>
    sourcePaths(candidate.files ?? {}, submission),
  );
  return {
    entry,
    renamedFrom,
    mainFile: delivered === undefined ? nameFromWords(submission) : workspacePath(delivered),
  };
}

function pathsRemoved({ removed = [], patch = "" }: Candidate): string[] {
  const inPatch = readDiff(patch).files.flatMap(({ action, path, from }) => {
    if (action === "rename") return from ?? [];
    return action === "delete" ? (path ?? []) : [];
  });
  return [...removed, ...inPatch];
}

function renamedEntry({
  context: { parent, reading, project },
  prose,
}: Submission): Entry | undefined {
  const before = parent?.intake.entry;
  const name = newNameIn(prose, before?.name ?? "") ?? reading?.newName;
  if (!name || !before?.name || project || name === before.name) return undefined;
  const isThere = prose.match(/[\p{L}\p{N}_$]+/gu)?.includes(name);
  // "Rename total to sum" may be about a variable of the function's.
  const subject = /\brename `?([\w$]+)/i.exec(prose)?.[1] ?? "";
  const isOther =
    subject !== before.name &&
    Object.values(parent?.files ?? {}).some((code) => code.match(/[\w$]+/g)?.includes(subject));
  return isThere && !isOther ? { ...before, name, stub: null } : undefined;
}

/** A follow-up is about its parent's entry, unless it brings a stub or asks for something by a new name. */
function inheritedEntry(
  { context, language, prose, request }: Submission,
  kind: CaseKind,
  found: Entry,
): Entry | undefined {
  const parent = context.parent?.intake;
  if (!parent || found.stub !== null || request.files) return undefined;
  const asked =
    kind === "build"
      ? declaredIn(prose, new Set(calledIn(prose, language).map(({ name }) => name)))
      : null;
  const isNew = asked !== null && asked.name !== parent.entry.name && !/\bmethod\b/i.test(prose);
  if (isNew) return { ...asked, stub: null };
  if (parent.entry.name === null && parent.entry.shape !== "program") return undefined;
  return parent.language === language ? parent.entry : { ...parent.entry, stub: null };
}
