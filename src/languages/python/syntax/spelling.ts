import { PLAIN_SPELLING, type Spelling } from "../../syntax.ts";

const CONSTANTS = new Map([
  ["true", "True"],
  ["false", "False"],
  ...["none", "null", "nil", "undefined"].map((word) => [word, "None"] as const),
  ["nan", 'float("nan")'],
  ...["inf", "infinity"].map((word) => [word, 'float("inf")'] as const),
]);
const IMPORTS = new Map([
  ["Decimal", "from decimal import Decimal"],
  ["Fraction", "from fractions import Fraction"],
  ["date", "from datetime import date"],
  ["timedelta", "from datetime import timedelta"],
  ["math", "import math"],
  ["asyncio", "import asyncio"],
]);

export const spelling: Spelling = {
  builtIns: PLAIN_SPELLING.builtIns,
  constants: CONSTANTS,
  imports: IMPORTS,
  anyError: "Exception",
  declares: "",
  constructs: "",
  ends: "",
  hasKeywordArguments: true,
  doctest: { nothing: "None", shown: (call) => `repr(${call})` },
};
