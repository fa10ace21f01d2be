import { fenced } from "../../present/text.ts";
import { splitFences } from "./fences.ts";
import { splitReasoning } from "./reasoning.ts";

const LABEL = /^[\s#>*_-]*(?:\d+[.)]\s*)?[*_]*(?:remark|finding)\b[^:\n]{0,6}:[*_\s]*/im;
const ITEM = /^(?:[-*]|\d+[.)])\s+/m;
const ALL_CLEAR =
  /^\W*(no(ne|thing)?\b[^.]{0,60}\b(faults?|remarks?|issues?|problems?|bugs?|to add)|none\W*$|I (find|found|see|have) no|looks (good|fine|right)|LGTM)/i;

/** A reviewer's remarks, each with the fenced tests that follow it. Tests that follow none have an empty claim. */
export function readRemarks(reply: string): { claim: string; tests: string }[] {
  const parts = splitFences(splitReasoning(reply).text);
  const isLabelled = parts.some((part) => part.kind === "prose" && LABEL.test(part.text));
  const remarks: { claim: string; tests: string }[] = [];
  for (const part of parts) {
    if (part.kind === "code") {
      const last = remarks.at(-1) ?? { claim: "", tests: "" };
      if (remarks.length === 0) remarks.push(last);
      if (part.closed) last.tests += `${fenced(part.code, part.language)}\n`;
      continue;
    }
    const [opening = "", ...items] = part.text.split(isLabelled ? LABEL : ITEM);
    const claims = isLabelled || items.length > 0 ? items : [opening];
    for (const text of claims) {
      const claim = text.trim().replaceAll(/\s+/g, " ");
      remarks.push({ claim: ALL_CLEAR.test(claim) ? "" : claim, tests: "" });
    }
  }
  return remarks.filter(({ claim, tests }) => claim || tests);
}
