import type { Value } from "../value.ts";

export function writeJavaScript(value: Value): string {
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.text);
    case "bigint":
      return `${value.text}n`;
    case "cycle":
      return "[Circular]";
    case "large":
      return `${writeJavaScript(value.opening)}…`;
    case "sequence": {
      const list = `[${value.items.map(writeJavaScript).join(", ")}]`;
      if (value.type === "list") return list;
      return `new ${value.type === "set" ? "Set" : value.type}(${list})`;
    }
    case "mapping": {
      if (value.type === "dict") {
        const pairs = value.entries.map((pair) => `[${pair.map(writeJavaScript).join(", ")}]`);
        return `new Map([${pairs.join(", ")}])`;
      }
      const fields = value.entries.map(
        ([key, item]) => `${writeKey(key)}: ${writeJavaScript(item)}`,
      );
      const object = fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
      return value.name ? `${value.name} ${object}` : object;
    }
    default:
      return value.text;
  }
}

function writeKey(key: Value): string {
  const isPlain = key.kind === "string" && /^[A-Za-z_$][\w$]*$/.test(key.text);
  return isPlain ? key.text : writeJavaScript(key);
}
