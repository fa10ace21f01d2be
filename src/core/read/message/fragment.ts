import { analysisOf } from "../../../languages/syntaxes.ts";
import type { Fragment, Intake } from "../../record/intake.ts";
import { undefinedNames } from "../../source/definitions.ts";
import { indent, indentOf, isBlank } from "../../source/lines.ts";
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

/** A main file in the shape that the user's had in the message. */
export function asPasted(source: string, fragment: Fragment): string {
  return indent(asMethods(source, fragment.methods ?? []), fragment.indent);
}

function asMethods(code: string, methods: string[]): string {
  const header = /^(?:export )?(async )?function ([\w$]+)/gm;
  return code.replace(header, (whole, keyword: string | undefined, name: string) => {
    const method = methods.find((each) => each.split(" ").at(-1) === name);
    return method === undefined ? whole : method.slice(0, -name.length) + (keyword ?? "") + name;
  });
}
