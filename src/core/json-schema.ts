/** As much of JSON Schema as the API's own schemas come to. */
export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  additionalProperties?: JsonSchema | boolean;
  oneOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
}

export function nameIn({ $ref }: JsonSchema): string | undefined {
  return $ref?.slice($ref.lastIndexOf("/") + 1);
}

/** The choices of a union, the parts of an intersection, or what a list or a map holds. */
export function partsOf(schema: JsonSchema): JsonSchema[] {
  const { oneOf, anyOf, allOf, items, additionalProperties: values } = schema;
  return oneOf ?? anyOf ?? allOf ?? [items ?? values].filter((part) => typeof part === "object");
}
