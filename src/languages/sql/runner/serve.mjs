// Runs each test's statements in a transaction that is then undone, and sends the last one's rows.
import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";

const ENGINES = {
  async sql() {
    const { DatabaseSync } = await import("node:sqlite");
    const database = new DatabaseSync(":memory:", { enableForeignKeyConstraints: false });
    return (text) => database.prepare(text, { returnArrays: true, readBigInts: true }).all();
  },
  async postgresql() {
    const folder = `${process.cwd()}/.jury/pglite`;
    const { PGlite, types } = await import(
      `${folder}/node_modules/@electric-sql/pglite/dist/index.js`
    );
    const database = await PGlite.create(`${folder}/data`);
    const asText = [types.DATE, types.TIMESTAMP, types.TIMESTAMPTZ, types.JSON, types.JSONB];
    const parsers = Object.fromEntries(asText.map((type) => [type, String]));
    // Tests fill only the tables that they need, so foreign keys are not enforced.
    await database.exec("SET session_replication_role = replica");
    return async (text) => (await database.query(text, [], { rowMode: "array", parsers })).rows;
  },
};

const tests = JSON.parse(readFileSync(new URL("plan.json", import.meta.url), "utf8"));
const query = await ENGINES[process.argv[2]]();
const channel = new Socket({ fd: 3 });
const send = (piece) => channel.write(`${JSON.stringify(piece)}\n`);

function cellText(cell) {
  if (cell === null) return "NULL";
  const text = Array.isArray(cell)
    ? `{${cell.join()}}`
    : String(typeof cell === "boolean" ? Number(cell) : cell);
  return `'${text.replaceAll("'", "''")}'`;
}

async function run(steps) {
  let rows = [];
  for (const { text, frames } of steps) {
    try {
      rows = await query(text);
    } catch ({ message }) {
      const exception = {
        types: ["SqlError", "Error"],
        message,
        frames,
        deliberate: false,
        assertion: false,
      };
      return { stage: frames.length > 0 ? "call" : "setup", exception };
    }
  }
  return { printed: { lines: rows.map((row) => `(${row.map(cellText).join(", ")})`) } };
}

send({ done: true });
for await (const line of createInterface({ input: channel })) {
  await query("BEGIN");
  send({ pid: process.pid });
  const began = performance.now();
  const result = await run(tests[JSON.parse(line).index]);
  const ms = performance.now() - began;
  await run([{ text: "ROLLBACK", frames: [] }]);
  send({ ...result, ms, done: true });
}
