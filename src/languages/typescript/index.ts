import { scriptLanguage } from "../javascript/index.ts";
import type { Language } from "../language.ts";
import { checkTypes } from "./type-check.ts";

/** It runs as JavaScript, and the compiler checks its types beforehand. */
export default { ...scriptLanguage("typescript"), inspect: checkTypes } satisfies Language;
