import type { Value } from "../value.ts";

export function writePython(value: Value): string {
  switch (value.kind) {
    case "boolean":
      return value.text === "true" ? "True" : "False";
    case "string":
      return writeString(value.text);
    case "float":
      return writeFloat(value.text);
    case "exact":
      return value.written;
    case "cycle":
      return "...";
    case "large":
      return `${writePython(value.opening)}…`;
    case "sequence":
      return writeSequence(value.type, value.items.map(writePython));
    case "mapping": {
      if (value.type === "dict") {
        return `{${value.entries.map((pair) => pair.map(writePython).join(": ")).join(", ")}}`;
      }
      const fields = value.entries.map(
        ([key, item]) => `${writePython(key).slice(1, -1)}=${writePython(item)}`,
      );
      return `${value.name}(${fields.join(", ")})`;
    }
    default:
      return value.text;
  }
}

function writeString(text: string): string {
  const doubleQuoted = JSON.stringify(text);
  if (text.includes("'")) return doubleQuoted;
  return `'${doubleQuoted.slice(1, -1).replaceAll('\\"', '"')}'`;
}

function writeFloat(text: string): string {
  if (text === "NaN") return "float('nan')";
  if (text.endsWith("Infinity")) return `float('${text.replace("Infinity", "inf")}')`;
  return /[.e]/.test(text) ? text : `${text}.0`;
}

function writeSequence(type: string, items: string[]): string {
  const inside = items.join(", ");
  if (type === "list") return `[${inside}]`;
  if (type === "tuple") return items.length === 1 ? `(${inside},)` : `(${inside})`;
  if (type === "set") return items.length === 0 ? "set()" : `{${inside}}`;
  return `${type}([${inside}])`;
}
