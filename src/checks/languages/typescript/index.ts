import { scriptLanguage } from "../javascript/index.ts";

/** Types are compiled away and never checked. */
export const typescript = scriptLanguage("typescript");
