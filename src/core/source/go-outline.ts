import type { Statement } from "./statement.ts";

const FUNCTION = /^func\s*(?:\(\s*(?:\w+\s+)?\*?\s*(\w+)[^)]*\)\s*)?([\p{L}\d_]+)/u;

/** Go has no parser here. It relies on gofmt, which puts a function's first and last lines at the margin. */
export function outlineGo(source: string): Statement[] {
  const functions: Statement[] = [];
  let open: Statement | null = null;
  for (const [index, line] of source.split("\n").entries()) {
    const [, receiver, name] = FUNCTION.exec(line) ?? [];
    if (name) {
      const names = [receiver ? `${receiver}.${name}` : name];
      open = {
        kind: "function",
        names,
        uses: [],
        startLine: index + 1,
        endLine: index + 1,
        members: [],
      };
      functions.push(open);
      if (line.trimEnd().endsWith("}")) open = null;
    } else if (open && /^\}\s*(\/\/.*)?$/.test(line)) {
      open.endLine = index + 1;
      open = null;
    }
  }
  return functions;
}
