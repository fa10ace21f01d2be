import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.ts";

let server;
let document;
beforeAll(async () => {
  server = await startServer();
  document = await server.json("/api/openapi.json");
});
afterAll(() => server.close());

test("every field and parameter of the API has a description", () => {
  const bare = [];
  JSON.stringify(document, (key, value) => {
    if (key === "example") return undefined;
    const fields =
      key === "parameters" && Array.isArray(value) ? value.map((each) => [each.name, each]) : [];
    if (key === "properties") fields.push(...Object.entries(value));
    const isDescribed = (field) => field.description || field.allOf?.some(isDescribed);
    bare.push(...fields.filter(([, field]) => !isDescribed(field)).map(([name]) => name));
    return value;
  });
  expect(bare).toEqual([]);
  expect(document.components.schemas.CaseRequest.properties.goal.description).toMatch(
    /^For an improve/,
  );
});

test("the server takes each example of a request", async () => {
  const { id } = await server.json("/api/cases", { task: "Write f(n) in Python. f(1) gives 2." });
  const refused = [];
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, { requestBody }] of Object.entries(methods)) {
      const { example } = requestBody?.content["application/json"] ?? {};
      if (!example) continue;
      const init = { method: method.toUpperCase(), body: JSON.stringify(example) };
      const { error } = await (await server.fetch(path.replace("{id}", id), init)).json();
      if (error?.code === "invalid_request" || init.body.includes("…")) refused.push(path);
    }
  }
  expect(refused).toEqual([]);
});

test.for([
  [
    "/api/cases/x/actions",
    { type: "speak", text: "a".repeat(4001) },
    "The `text` is too long. The most is 4,000 characters.",
  ],
  [
    "/api/cases/x/answer",
    { text: "a".repeat(4001) },
    "The `text` is too long. The most is 4,000 characters.",
  ],
  ["/api/keys", { name: " " }, "The `name` is empty. Fill it in."],
  ["/api/keys", { name: "Ana", owner: "Ana Lima" }, "a short name with no spaces"],
])("%s refuses in plain words", async ([path, body, words]) => {
  expect((await (await server.post(path, body)).json()).error.message).toContain(words);
});
