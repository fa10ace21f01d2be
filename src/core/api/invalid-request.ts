import { z } from "zod";
import { Refusal } from "../refusal.ts";

const ISSUES_NAMED = 3;

/** Names each wrong field, below `path`, with what it should be. */
export function invalidRequest(error: z.ZodError, path: PropertyKey[] = []): Refusal {
  const named = error.issues.slice(0, ISSUES_NAMED).map((issue) => {
    const field = z.core.toDotPath([...path, ...issue.path]).slice(0, 200);
    return describe(field === "" ? "The body" : `\`${field}\``, issue);
  });
  const others = error.issues.length - named.length;
  if (others > 0) named.push(`Other wrong fields: ${others}.`);
  return new Refusal("invalid_request", named.join(" "));
}

function describe(field: string, issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type" && issue.message.endsWith("received undefined")) {
    return `${field} is missing: add it, with a value of type ${issue.expected}.`;
  }
  const reason = issue.message
    .replace(/^Invalid (input:|option:|discriminator value\.) /, "")
    .replace(/\.$/, "");
  return `${field} is not valid: ${reason.charAt(0).toLowerCase()}${reason.slice(1, 300)}.`;
}
