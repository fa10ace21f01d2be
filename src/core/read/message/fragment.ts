import { analysisOf } from "../../../languages/syntaxes.ts";
import type { Fragment, Intake } from "../../record/intake.ts";
import { undefinedNames } from "../../source/definitions.ts";
import { indentOf, isBlank } from "../../source/lines.ts";
import { tidy } from "./blocks/tidy.ts";

const MOST_NAMES = 30;

/** What keeps the user's main file from running by itself, and how it was pasted in `message`. */
export function fragmentOf(
  {
    language,
    files,
    mainFile,
    symptom,
  }: Pick<Intake, "language" | "files" | "mainFile" | "symptom">,
  message: string,
): Fragment | undefined {
  const source = Object.hasOwn(files, mainFile) ? (files[mainFile] ?? "") : "";
  const first = source.split("\n").find((line) => !isBlank(line));
  if (first === undefined) return undefined;

  const lines = tidy(message).split("\n");
  const ending = first.trim().replace(/^(async )?function /, "");
  const start = lines.findIndex((line) => line.trimEnd().endsWith(ending));
  const margin = indentOf(lines[start] ?? "").slice(indentOf(first).length);
  const pasted = start < 0 ? [] : lines.slice(start, start + source.trimEnd().split("\n").length);
  const unindented = pasted.map((line) => line.replace(margin, "")).join("\n");
  const editing = analysisOf(language)?.editing;
  const loose = editing?.looseMethods;
  const methods =
    loose && loose.asFunctions(unindented) !== unindented ? loose.namesIn(unindented) : [];

  const { type = "", message: complaint = "" } = symptom?.error ?? {};
  const reported = new Set(/^(Name|Reference)Error$/.test(type) ? complaint.match(/[\w$]+/g) : []);
  const receiver = methods.length > 0 ? "this" : editing?.receiver?.exec(source)?.[1];
  const missing = [...(receiver ? [receiver] : []), ...undefinedNames(language, source)]
    .filter((name) => !reported.has(name))
    .slice(0, MOST_NAMES);
  if (missing.length === 0 && margin === "") return undefined;
  return { missing, indent: margin, ...(methods.length > 0 && { methods }) };
}

/** A follow-up has no paste of its own, and its code goes back to where its parent's came from. */
export function inShapeOf(
  { indent, methods }: Fragment,
  own: Fragment | undefined,
): Fragment | undefined {
  if (indent === "" && !methods) return own;
  return { missing: [...(methods ? ["this"] : []), ...(own?.missing ?? [])], indent, methods };
}
