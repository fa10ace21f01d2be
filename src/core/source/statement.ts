/** A statement of a file or a class, in any language. Lines count from 1 and include both ends. */
export interface Statement {
  /** A `guard` runs only when the file is the program; a `type` has no run-time form. */
  kind: "import" | "export" | "function" | "class" | "type" | "variable" | "guard" | "other";
  /** The names that it binds. */
  names: string[];
  /** The names that it reads from outside itself. */
  uses: string[];
  startLine: number;
  endLine: number;
  members: Statement[];
}

export type Header = Pick<Statement, "kind" | "names">;

/** What a piece of code in a message is there for. `loose` is a usage example, data or a bare script. */
export type Role = "stub" | "implementation" | "tests" | "loose";

export function isNamedAsTest({ names }: Statement): boolean {
  return /^[Tt]est|Tests?$/.test(names[0] ?? "");
}

export function isDefinition(statement: Statement): boolean {
  return statement.kind === "function" || statement.kind === "class";
}

export function textOf(statement: Statement, lines: string[]): string {
  return lines.slice(statement.startLine - 1, statement.endLine).join("\n");
}

/** The last line of a function that is still to be written. */
export const UNWRITTEN_BODY =
  /\n\s*(pass|\.\.\.|raise NotImplementedError.*|(#|\/\/) ?(TODO|your code|write).*)\s*$/i;
