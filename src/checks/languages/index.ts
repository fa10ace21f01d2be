import { javascript } from "./javascript/index.ts";
import type { Language } from "./language.ts";
import { python } from "./python/index.ts";
import { typescript } from "./typescript/index.ts";

export const LANGUAGES: ReadonlyMap<string, Language> = new Map([
  ["python", python],
  ["javascript", javascript],
  ["typescript", typescript],
]);
