import { PLAIN_SPELLING, setOf, type Spelling } from "../../syntax.ts";

const CONSTANTS = new Map([
  ["true", "true"],
  ["false", "false"],
  ...["none", "null", "nil"].map((word) => [word, "null"] as const),
  ["undefined", "undefined"],
  ["nan", "NaN"],
  ...["inf", "infinity"].map((word) => [word, "Infinity"] as const),
]);
const BUILT_INS = setOf(`
  Array BigInt Boolean Buffer Date Error JSON Map Math Number Object Promise RegExp Set String
  Symbol Uint8Array URL console fetch isNaN parseFloat parseInt require setTimeout structuredClone`);

export const spelling: Spelling = {
  ...PLAIN_SPELLING,
  builtIns: BUILT_INS,
  constants: CONSTANTS,
  lacksTuples: true,
};
