import { z } from "zod";
import { Refusal } from "../refusal.ts";

const ISSUES_NAMED = 3;

/** Names each wrong field, below `path`, with what it should be. */
export function invalidRequest(error: z.ZodError, path: PropertyKey[] = []): Refusal {
  const named = error.issues.slice(0, ISSUES_NAMED).map((issue) => {
    const field = z.core.toDotPath([...path, ...issue.path]).slice(0, 200);
    return describe(field === "" ? "The body" : `The \`${field}\``, issue);
  });
  const others = error.issues.length - named.length;
  if (others > 0) named.push(`Other wrong fields: ${others}.`);
  return new Refusal("invalid_request", named.join(" "));
}

const UNITS: Record<string, string> = { string: " characters", array: " items" };

function describe(field: string, issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type" && issue.message.endsWith("received undefined")) {
    return `${field} is missing: add it, with a value of type ${issue.expected}.`;
  }
  const isOurs = !/^Too (big|small):/.test(issue.message);
  if (issue.code === "too_big" && !isOurs) {
    const [unit = "", most] = [UNITS[issue.origin], issue.maximum.toLocaleString("en")];
    return `${field} is too ${unit ? "long" : "large"}. The most is ${most}${unit}.`;
  }
  if (issue.code === "too_small" && !isOurs) {
    if (issue.origin in UNITS) return `${field} is empty. Fill it in.`;
    return `${field} is too small. It must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
  }
  const reason = issue.message
    .replace(/^Invalid (input:|option:|discriminator value\.) /, "")
    .replace(/\.$/, "");
  return `${field} is not valid: ${reason.charAt(0).toLowerCase()}${reason.slice(1, 300)}.`;
}
