const SLIPS: Record<string, string[] | undefined> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "==": ["!="],
  "!=": ["=="],
  "===": ["!=="],
  "!==": ["==="],
  "+": ["-"],
  "-": ["+"],
  "*": ["/"],
  "/": ["*"],
  "//": ["*"],
  "%": ["*"],
  "**": ["*"],
  "+=": ["-="],
  "-=": ["+="],
  "*=": ["+="],
  "&&": ["||"],
  "||": ["&&"],
  "??": ["&&"],
  and: ["or"],
  or: ["and"],
  True: ["False"],
  False: ["True"],
  true: ["false"],
  false: ["true"],
  break: ["continue"],
  continue: ["break"],
  min: ["max"],
  max: ["min"],
  any: ["all"],
  all: ["any"],
  some: ["every"],
  every: ["some"],
};

/** What a programmer might have written in place of this token. */
export function slipsOf(token: string): string[] {
  if (/^\d+(\.\d+)?$/.test(token))
    return [token.replace(/\d+/, (whole) => `${BigInt(whole) + 1n}`)];
  if (/^(["'])(?!\1\1)/.test(token)) return [`${token[0]}?${token.slice(1)}`];
  return (Object.hasOwn(SLIPS, token) && SLIPS[token]) || [];
}
