import { isAnalysed } from "../../../languages/syntaxes.ts";
import { applyEdits, applyPatch } from "../../patch/apply-patch.ts";
import { changedPaths } from "../../patch/change.ts";
import { LEFT_OUT_AS, leftOutAt } from "../../patch/left-out.ts";
import { fileAt, isSafePath } from "../../patch/paths.ts";
import { readDiff } from "../../patch/read-diff.ts";
import type { TreeDraft } from "../../patch/tree-draft.ts";
import type { Change, Files, LeftOut } from "../../record/files.ts";
import { Refusal } from "../../refusal.ts";
import { outline, parses } from "../../source/definitions.ts";
import { dedent } from "../../source/lines.ts";
import { isDefinition } from "../../source/statement.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { asPatch, hasSearchBlock, isDiff, readSearchBlocks } from "./edits.ts";
import { proseOf, type ReplyPart, splitFences } from "./fences.ts";
import { pathsIn } from "./file-names.ts";
import { readFileOrders } from "./file-orders.ts";
import { placeBlocks } from "./placing.ts";
import { splitReasoning } from "./reasoning.ts";
import { isScaffold } from "./demos.ts";
import { headerNames, underStub } from "./solution.ts";
import { draftOf, type Target } from "./target.ts";
import { splitUnfenced } from "./unfenced.ts";
import { NoCode, Unreadable } from "./unreadable.ts";

/** Relative to the target. It is empty when the reply repeats the code as it is. */
type Reading = Change & { prose: string };

export interface Unread {
  unreadable: string;
  /** The code was understood but cannot be delivered, which its author can mend. */
  correctable?: boolean;
}

const CORRECTABLE = ["unwritable", "left_out", "bad_path"];
const CUT = "The reply was cut off before its code was complete.";
const DEMO_START =
  /^(print\(|console\.|assert\b|if __name__|(#|\/\/) ?(example|test|usage|driver))/im;

/** Reads a developer's reply. `cut` says that it stopped at the token cap. */
export function readProposal(
  reply: { text: string; cut: boolean; change?: Change | Unread },
  target: Target,
): Reading | Unread {
  try {
    if (reply.change) return readTree(reply.change, target);
    const text = splitReasoning(reply.text.replaceAll("\r\n", "\n")).text;
    if (text.trim() === "") throw new Unreadable(reply.cut ? CUT : "The reply has no answer.");
    return readWithOrders(text, reply.cut, target);
  } catch (error) {
    if (error instanceof Refusal && CORRECTABLE.includes(error.code))
      return { unreadable: error.message, correctable: true };
    if (error instanceof Unreadable || error instanceof Refusal)
      return { unreadable: error.message };
    throw error;
  }
}

/** A coding agent's proposal is its tree, whatever its words say. */
function readTree(change: Change | Unread, target: Target): Reading | Unread {
  if ("unreadable" in change) return change;
  const paths = changedPaths(change);
  const unsafe = paths.find((path) => !isSafePath(path));
  if (unsafe)
    throw new Refusal("bad_path", `${JSON.stringify(unsafe)} cannot be a file's path. Rename it.`);
  refuseLeftOut(paths.flatMap((path) => leftOutAt(target.fixed ?? [], path) ?? []));
  return { ...draftOf(target).apply(change).change(), prose: "" };
}

/** The paths that a reply or a patch names, for the caller to load before reading it. */
export function pathsNamed(text: string): string[] {
  const { moves, modes } = readFileOrders(text);
  const inDiff = [moves + modes, text]
    .flatMap((diff) => readDiff(diff).files)
    .flatMap(({ path, from }) => [path ?? [], from ?? []].flat());
  const onBlocks = blocksOf(splitFences(text)).flatMap(({ path }) => path ?? []);
  const mentioned = pathsIn(text.replace(/^(diff --git|---|\+\+\+) .*/gm, ""));
  return [...new Set([...inDiff, ...onBlocks, ...mentioned])].filter(isSafePath);
}

function readWithOrders(text: string, cut: boolean, target: Target): Reading {
  const { moves, modes, renamed, rest } = readFileOrders(text);
  if (cut && moves + modes) throw new Unreadable(CUT);
  const draft = draftOf(target);
  if (moves) patchDraft(draft, moves, target);
  let prose = rest.trim();
  try {
    const mainFile = renamed.get(target.mainFile) ?? target.mainFile;
    const reading = read(rest, cut, { ...target, ...draft.tree, mainFile }, renamed);
    draft.apply(reading);
    prose = reading.prose;
  } catch (error) {
    const isAllOrders = error instanceof NoCode && moves + modes;
    if (!isAllOrders) throw error;
  }
  if (modes) patchDraft(draft, modes, target);
  const change = draft.change();
  refuseLeftOut(changedPaths(change).flatMap((path) => leftOutAt(target.fixed ?? [], path) ?? []));
  return { ...change, prose };
}

function patchDraft(draft: TreeDraft, patch: string, { fixed = [] }: Target): void {
  refuseLeftOut(applyPatch(draft, patch, { leftOutAt: (path) => leftOutAt(fixed, path) }));
}

function refuseLeftOut([first]: LeftOut[]): void {
  if (!first) return;
  const message = `${first.path} is ${LEFT_OUT_AS[first.reason]}, so a change to it cannot be run or delivered. Leave it as it is.`;
  throw new Refusal("left_out", message);
}

function read(text: string, cut: boolean, target: Target, renamed: Map<string, string>): Reading {
  const searches = hasSearchBlock(text) ? readSearchBlocks(text) : { edits: [], rest: text };
  if (!searches) throw new Unreadable(cut ? CUT : "A search block has no end.");
  const parts = splitFences(searches.rest);
  const blocks = blocksOf(parts, Object.values(target.files));
  const prose = proseOf(parts);
  const bareDiff =
    blocks.length === 0
      ? /^(diff --git |--- .*\n\+\+\+ |\*\*\* Begin Patch)[^]*/m.exec(text)
      : null;
  const diffs = bareDiff
    ? [{ language: "diff", code: bareDiff[0], path: null, closed: false }]
    : blocks.filter(isDiff);
  if (searches.edits.length === 0 && diffs.length === 0)
    return readCode(parts, blocks, cut, target);

  // More edits may have been on their way, and some without the rest are not the model's answer.
  if (cut) throw new Unreadable(CUT);
  const others = blocks.filter((block) => !isDiff(block));
  try {
    const draft = draftOf(target);
    if (diffs.length > 0) patchDraft(draft, diffs.map(asPatch).join("\n"), target);
    const edits = searches.edits.map((edit) => ({
      ...edit,
      path: renamed.get(edit.path ?? "") ?? edit.path,
    }));
    const edited = changedPaths(
      draft.apply({ files: applyEdits(draft.tree.files, edits) }).change(),
    );
    const beside = others.filter(({ path }) => path !== null && !edited.includes(path));
    const placed = Object.entries(placeBlocks(beside, { ...target, ...draft.tree }) ?? {});
    for (const [path, code] of placed) if (!edited.includes(path)) draft.writeText(path, code);
    return {
      ...draft.change(),
      prose: bareDiff ? text.slice(0, bareDiff.index).trim() : prose,
    };
  } catch (error) {
    // A diff is often only an illustration, beside the code in full.
    const files = searches.edits.length === 0 ? placeBlocks(others, target) : null;
    if (
      !files ||
      Object.entries(files).every(([path, content]) => content === fileAt(target.files, path))
    )
      throw error;
    return { files, prose };
  }
}

function readCode(parts: ReplyPart[], blocks: Block[], cut: boolean, target: Target): Reading {
  const finished = blocks.flatMap((block) => finishedPart(block, cut, target) ?? []);
  const lost = blocks.find((block) => !block.closed && !finished.some(({ closed }) => !closed));
  if (lost?.path && !finished.some(({ path }) => path === lost.path)) throw new Unreadable(CUT);
  const files = placeBlocks(finished, target);
  if (files && lost && needsRestOf(lost.code, files, target)) throw new Unreadable(CUT);
  if (files) return { files, prose: proseOf(parts) };

  const unfenced = isAnalysed(target.language) ? readUnfenced(parts, cut, target) : null;
  if (unfenced) return unfenced;
  throw cut || lost
    ? new Unreadable(CUT)
    : new NoCode("The reply has no code that answers the task.");
}

function readUnfenced(parts: ReplyPart[], cut: boolean, target: Target): Reading | null {
  const texts = parts.flatMap((part) => (part.kind === "prose" ? part.text : []));
  const [first = ""] = texts;
  // A reply that was begun for the model goes straight on with the function's body.
  const isBody = parses(target.language, underStub(first, target) ?? "(");
  const { code: pieces, prose } = isBody
    ? { code: [first], prose: "" }
    : splitUnfenced(target.language, texts.join("\n\n"));
  const last = parts.at(-1);
  const blocks = pieces.flatMap((code) => {
    const isCut = cut && last?.kind === "prose" && last.text.endsWith(code);
    return finishedPart({ language: "", code, path: null, closed: !isCut }, cut, target) ?? [];
  });
  const files = placeBlocks(blocks, target);
  return files && { files, prose };
}

/**
 * An open block is whole if the model stopped by itself and it parses: providers report success for cut
 * replies too. Otherwise it counts only if it had got as far as its usage example.
 */
function finishedPart(block: Block, cut: boolean, target: Target): Block | null {
  const { language } = target;
  // Between braces, methods parse only inside a class.
  const isWhole = (code: string): boolean =>
    [underStub(code, target) ?? dedent(code), `class _ extends Object {\n${code}\n}`].some(
      (source) => parses(language, source),
    );
  if ((block.closed || !cut) && isWhole(block.code)) return block;
  const solved = beforeDemo(block.code, target);
  if (solved !== null) return { ...block, code: solved };
  return block.closed ? block : null;
}

function beforeDemo(source: string, target: Target): string | null {
  const { language, entry } = target;
  const demo = DEMO_START.exec(source);
  if (!demo || entry.shape === "program" || !isAnalysed(language)) return null;
  const code = source.slice(0, demo.index).trimEnd();
  const isSolved = parses(language, code) && outline(language, code).some(isDefinition);
  return isSolved && headerNames(source.slice(demo.index)).every(isScaffold) ? code : null;
}

/** Whether the code that was cut off had begun to define something that the files use and lack. */
function needsRestOf(lost: string, files: Files, { language }: Target): boolean {
  const statements = Object.values(files).flatMap((text) => outline(language, text));
  return headerNames(lost).some(
    (name) =>
      statements.some(({ uses }) => uses.includes(name)) &&
      !statements.some(({ names }) => names.includes(name)),
  );
}
