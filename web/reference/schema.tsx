import { createContext, type ReactNode, use } from "react";
import { type JsonSchema as Schema, nameIn, partsOf } from "../../src/core/json-schema.ts";
import { PlainText } from "../code/prose.tsx";
import { Fold } from "../ui/fold.tsx";

/** The document's named schemas. */
export const NamedSchemas = createContext<Record<string, Schema>>({});

/** Much as TypeScript would write it. */
export function typeOf(schema: Schema): string {
  const parts = partsOf(schema).map(typeOf);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return parts[0]?.includes(" ") ? `(${parts[0]})[]` : `${parts[0]}[]`;
  if (parts.length > 0 && schema.additionalProperties) return `{ [key]: ${parts[0]} }`;
  if (parts.length > 0) return [...new Set(parts)].join(schema.allOf ? " & " : " | ");
  return nameIn(schema) ?? [schema.type ?? "any"].flat().join(" | ");
}

/** The objects inside a schema, through its references, lists and choices. */
function objectsIn(schema: Schema, named: Record<string, Schema>): Schema[] {
  const whole = named[nameIn(schema) ?? ""] ?? schema;
  return whole.properties ? [whole] : partsOf(whole).flatMap((part) => objectsIn(part, named));
}

export function Fields({ schema }: { schema: Schema }): ReactNode {
  const named = use(NamedSchemas);
  return objectsIn(schema, named).map(({ properties = {}, required = [] }, index) => (
    <ul key={index} className="space-y-1 border-l-2 pl-3 text-[0.8125rem] leading-5">
      {Object.entries(properties).map(([name, field]) => {
        const line = (
          <span className="min-w-0">
            <code className="text-xs wrap-anywhere text-muted">
              <span className="font-semibold text-ink">{name}</span>
              {required.includes(name) ? "" : "?"}: {typeOf(field)}
              {field.default !== undefined && ` = ${JSON.stringify(field.default)}`}
            </code>
            <span className="block font-normal text-ink">
              <PlainText text={field.description ?? ""} />
            </span>
          </span>
        );
        return (
          <li key={name}>
            {objectsIn(field, named).length > 0 ? (
              <Fold label={line}>
                <Fields schema={field} />
              </Fold>
            ) : (
              <p className="pl-4">{line}</p>
            )}
          </li>
        );
      })}
    </ul>
  ));
}
