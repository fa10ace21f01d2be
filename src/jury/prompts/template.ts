const TEMPLATES = import.meta.glob<string>("../../../prompts/**/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

export type Variables = Record<string, string>;

/** Fills a file of prompts/. A paragraph whose variable is empty is left out; an unknown one throws. */
export function render(name: string, variables: Variables): string {
  const template = TEMPLATES[`../../../prompts/${name}.md`];
  if (template === undefined) throw new Error(`There is no prompt named ${name}.`);

  const valueOf = (variable: string): string => {
    const value = variables[variable];
    if (value === undefined) throw new Error(`The prompt ${name} has no value for ${variable}.`);
    return value;
  };
  const slot = /\{\{(\w+)\}\}/g;
  return template
    .trim()
    .split("\n\n")
    .filter((paragraph) =>
      [...paragraph.matchAll(slot)].every(([, key = ""]) => valueOf(key) !== ""),
    )
    .map((paragraph) => paragraph.replace(slot, (_, key: string) => valueOf(key)))
    .join("\n\n");
}
