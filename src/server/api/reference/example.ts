import { type JsonSchema, nameIn, partsOf } from "../../../core/json-schema.ts";

const CASE_ID = "case_0123456789abcdef0123";
const TIME = Date.UTC(2027, 0, 1);

/** Lifelike values, by `Schema.field` or by `field`. A field with the longer name is shown though it is optional. */
const VALUES = new Map<string, unknown>(
  Object.entries({
    "Action.text": "Do not use sorted().",
    "Correction.kind": "fix",
    "ErrorBody.error": {
      code: "case_not_found",
      message: "No such case: it may have been deleted.",
    },
    "KeyRequest.owner": "ana",
    "ProjectRequest.files": { "add.py": "def add(a, b):\n    return a + b\n" },
    "SettingsChange.preset": "quick",
    "ShareRequest.expiresInSeconds": 86_400,
    "Orchestration.code": "def add(a, b):\n    return a + b",
    "Orchestration.tests": ["assert add(2, 3) == 5"],
    at: TIME,
    caseId: CASE_ID,
    createdAt: TIME,
    key: "jury_0123456789abcdef0123456789abcdef01234567",
    language: "python",
    latestId: CASE_ID,
    model: "ollama:qwen3-coder",
    name: "Laptop",
    owner: "ana",
    task: "Write is_prime(n) in Python. is_prime(7) gives True.",
    title: "Primes",
    updatedAt: TIME,
    url: `https://jury.example/cases/${CASE_ID}`,
  }),
);

/** A small value that fits the schema: its required fields, and the first of each choice. */
export function exampleOf(
  schema: JsonSchema,
  named: Record<string, JsonSchema>,
  holder = "",
): unknown {
  const name = nameIn(schema);
  if (name) return exampleOf(named[name] ?? {}, named, name);
  const [first] = partsOf(schema);
  const of = (part: JsonSchema): unknown => exampleOf(part, named, holder);
  if (schema.allOf) return Object.assign({}, ...schema.allOf.map(of));
  if (first && (schema.oneOf || schema.anyOf)) return of(first);
  if (schema.enum) return schema.enum[0];

  const [type] = [schema.type].flat();
  if (type === "array") return (schema.prefixItems ?? partsOf(schema)).map(of);
  if (type === "boolean") return true;
  if (type === "number" || type === "integer") return schema.minimum ?? 1;
  if (type === "string") return "…";
  const fields = Object.entries(schema.properties ?? {}).flatMap(([field, inner]) => {
    const chosen = VALUES.get(`${holder}.${field}`);
    if (chosen === undefined && !schema.required?.includes(field)) return [];
    const usual = inner.enum ? undefined : VALUES.get(field);
    const fits = [inner.type].flat().includes(typeof usual);
    return [[field, chosen ?? (fits ? usual : exampleOf(inner, named, field))]];
  });
  return Object.fromEntries(fields);
}
