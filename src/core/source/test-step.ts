/** An expression, with what decides whether it can stand as an expected value. */
export interface Operand {
  source: string;
  uses: string[];
  /** It calls nothing but the language's own constructors. */
  isValue: boolean;
}

/** The assertion that a claim was read from, which is what runs. */
export type Written = Pick<Operand, "source" | "uses">;

/** What one statement of a test says, in any language. */
export type Step =
  /** A test function or block, whose statements do not reach past its end. */
  | { kind: "group"; steps: Step[] }
  | Preparation
  | { kind: "equals"; actual: Operand; expected: Operand; written?: Written }
  | { kind: "raises"; actual: Operand; error: string; written?: Written }
  /** A call whose result is not looked at. Unless it is printed, it may be there for its effect. */
  | { kind: "input"; actual: Operand; printed: boolean }
  /** Assertions that cannot be split. */
  | { kind: "script"; source: string; uses: string[] };

export interface Preparation {
  kind: "setup";
  source: string;
  names: string[];
  uses: string[];
  /** Imports and definitions, which have no state for a later statement to change. */
  fixed: boolean;
  /** It runs for its effect, as a loop does, and not to give a name a value. */
  acts?: boolean;
  /** The right side of a plain `name = value`. */
  value?: Operand;
}

/** Opens a test or a group of them, in the style of Jest and Mocha. */
export const TEST_BLOCK =
  /^[ \t]*(?:await )?(?:test|it|describe|suite|context)(?:\.\w+)?\(\s*["'`[]/m;
