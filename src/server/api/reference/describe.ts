// A comment above a field's schema is its description: see scripts/describe-schemas.ts. A field with
// none has the words for its name, which are looked up as `Holder.name`, `Holder.*` and `name`.
import { type JsonSchema, partsOf } from "../../../core/json-schema.ts";
import fieldWords from "./field-words.json" with { type: "json" };

const WORDS = new Map(Object.entries(fieldWords));

export function wordsFor(holder: string, name: string): string | undefined {
  return WORDS.get(`${holder}.${name}`) ?? WORDS.get(`${holder}.*`) ?? WORDS.get(name);
}

/** Changes the schema in place. `holder` is its name, or that of the field which holds it. */
export function describeFields(schema: JsonSchema, holder: string): void {
  for (const part of partsOf(schema)) describeFields(part, holder);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    field.description ??= wordsFor(holder, name);
    describeFields(field, name);
  }
}
