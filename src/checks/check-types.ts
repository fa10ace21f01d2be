import type { Check } from "../core/record/check.ts";
import type { CheckType } from "./check-type.ts";
import { assessCheck } from "./assess/index.ts";
import { baselineCheck } from "./baseline/index.ts";
import { compareCheck } from "./compare/index.ts";
import { keepCheck } from "./keep/index.ts";
import { locateCheck } from "./locate/index.ts";
import { measureCheck } from "./measure/index.ts";
import { reachCheck } from "./reach/index.ts";
import { reproduceCheck } from "./reproduce/index.ts";
import { searchCheck } from "./search/index.ts";
import { validateCheck } from "./validate/index.ts";

const CHECK_TYPES: { [Type in Check["type"]]: CheckType<Type> } = {
  assess: assessCheck,
  baseline: baselineCheck,
  compare: compareCheck,
  keep: keepCheck,
  locate: locateCheck,
  measure: measureCheck,
  reach: reachCheck,
  reproduce: reproduceCheck,
  search: searchCheck,
  validate: validateCheck,
};

/** Hand it only specs and results of that type. */
export function checkType<Type extends Check["type"]>(type: Type): CheckType<Type> {
  return CHECK_TYPES[type];
}
