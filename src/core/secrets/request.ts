// What a request has to say about secrets.
import type { CaseRequest } from "../api/cases.ts";
import type { Secret } from "../record/secret.ts";
import { Refusal } from "../refusal.ts";
import { isMeantBy } from "./catalogue.ts";
import { unmask } from "./unmask.ts";

/**
 * A follow-up's words may quote the earlier case's page. Its files may not: they may be an agent's,
 * with a secret moved to another file or host.
 */
export function withRealValues(request: CaseRequest, secrets: readonly Secret[]): CaseRequest {
  const code = JSON.stringify([request.files, request.candidates]);
  const stray = secrets.find(({ placeholder }) => code.includes(placeholder));
  if (stray) {
    const message = `The code holds ${stray.placeholder}, which stands for ${stray.name} in the earlier case. Send the code with its real value.`;
    throw new Refusal("placeholder_in_code", message);
  }
  return { ...request, task: unmask(request.task, secrets), tests: unmask(request.tests, secrets) };
}

export function unmaskedAsAsked(
  found: Secret[],
  words: string[],
): { secrets: Secret[]; notes: string[] } {
  const unused = words.filter((word) => !found.some((secret) => isMeantBy(secret, word)));
  return {
    secrets: found.map((secret) =>
      words.some((word) => isMeantBy(secret, word)) ? { ...secret, unmasked: true } : secret,
    ),
    notes: unused.map(
      (word) => `Nothing is masked as ${JSON.stringify(word)}, so it unmasks nothing.`,
    ),
  };
}
