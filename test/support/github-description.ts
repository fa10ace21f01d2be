// Holds the mock, and what the command sends it, to GitHub's published OpenAPI description.
// GITHUB_OPENAPI names that file: generated/api.github.com.json in the npm package @octokit/openapi.
import { readFileSync } from "node:fs";

const path = process.env.GITHUB_OPENAPI;
const description = path ? JSON.parse(readFileSync(path, "utf8")) : undefined;

function resolved(node) {
  return node?.$ref
    ? resolved(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((part, key) => part[key], description),
      )
    : node;
}

/** An answer may leave fields out, since the mock gives only those that the command reads. */
function misfits(value, given, where: string, isWhole: boolean): string[] {
  const schema = resolved(given);
  if (value === null) return schema.nullable ? [] : [`${where} is null`];
  const choices = (schema.oneOf ?? schema.anyOf)?.map((each) =>
    misfits(value, each, where, isWhole),
  );
  if (choices) return choices.find((found) => found.length === 0) ?? choices[0];
  const type = Array.isArray(value) ? "array" : typeof value;
  if (type !== schema.type.replace("integer", "number")) return [`${where} is no ${schema.type}`];
  if (schema.enum?.includes(value) === false) return [`${where} cannot be ${value}`];
  if (type === "array")
    return value.flatMap((item) => misfits(item, schema.items, `${where}[]`, isWhole));
  if (type !== "object") return [];
  const lacking = isWhole ? (schema.required ?? []).filter((name) => !(name in value)) : [];
  return [
    ...lacking.map((name) => `${where} lacks ${name}`),
    ...Object.entries(value).flatMap(([name, inner]) =>
      schema.properties[name]
        ? misfits(inner, schema.properties[name], `${where}.${name}`, isWhole)
        : `${where} has no ${name}`,
    ),
  ];
}

/** How one successful exchange departs from the description. Empty when there is no description. */
export function departures(method: string, route: string, sent, status: number, answer): string[] {
  if (!description) return [];
  const fits = (template: string) =>
    new RegExp(
      `^${template.replace(/\{\w+_(number|id)\}/g, "\\d+").replace(/\{[\w-]+\}/g, "[^/]+")}$`,
    ).test(route);
  const operation = Object.keys(description.paths)
    .filter(fits)
    .map((template) => description.paths[template][method.toLowerCase()])
    .find(Boolean);
  const where = `${method} ${route}`;
  const response = resolved(operation?.responses[status]);
  if (!response) return [`${where} never answers ${status}`];
  const schemaOf = (part) => part.content["application/json"].schema;
  return [
    ...(sent ? misfits(sent, schemaOf(operation.requestBody), `${where} body`, true) : []),
    ...(response.content ? misfits(answer, schemaOf(response), `${where} answer`, false) : []),
  ];
}
