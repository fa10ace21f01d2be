import { bash } from "./bash/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import type { Language } from "./language.ts";
import { python } from "./python/index.ts";
import { rust } from "./rust/index.ts";
import { postgresql, sql } from "./sql/index.ts";
import { typescript } from "./typescript/index.ts";

export const LANGUAGES: ReadonlyMap<string, Language> = new Map([
  ["python", python],
  ["javascript", javascript],
  ["typescript", typescript],
  ["go", go],
  ["rust", rust],
  ["java", java],
  ["bash", bash],
  ["sql", sql],
  ["postgresql", postgresql],
]);
