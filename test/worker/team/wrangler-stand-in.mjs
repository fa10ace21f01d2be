// The commands of wrangler that a deployment uses, over an account kept in a JSON file.
import { readFileSync, writeFileSync } from "node:fs";

const [accountPath, ...args] = process.argv.slice(2);
const account = JSON.parse(readFileSync(accountPath, "utf8"));
const fileAfter = (flag) =>
  args.includes(flag) ? JSON.parse(readFileSync(args[args.indexOf(flag) + 1], "utf8")) : {};
const config = fileAfter("--config");

function fail(message) {
  console.error(`✘ [ERROR] ${message}`);
  process.exit(1);
}

if (process.env.WRANGLER_SEND_METRICS !== "false") fail("Telemetry is on.");
if (account.signedOut) fail("In a non-interactive environment, set CLOUDFLARE_API_TOKEN.");

const [command, verb, name] = args;
if (command === "secret") {
  if (!account.worker) fail(`Worker "${config.name}" not found.`);
  const list = Object.keys(account.secrets).map((secret) => ({
    name: secret,
    type: "secret_text",
  }));
  console.log(JSON.stringify(list, null, 2));
} else if (command === "queues") {
  if (account.queues.includes(name) !== (verb === "info")) fail(`Cannot ${verb} queue "${name}".`);
  if (verb === "create") account.queues.push(name);
} else if (command === "kv") {
  console.log(JSON.stringify(account.namespaces ?? [], null, 2));
} else if (account.declines) {
  writeFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, '{"type":"deploy","version_id":null}\n');
} else {
  const isTaken = account.namespaces?.some(({ title }) => title === "code-jury-kv-state");
  if (isTaken && !account.worker && !config.kv_namespaces[0].id) {
    fail('A KV namespace with the title "code-jury-kv-state" already exists.');
  }
  const missing = config.queues.consumers.find(({ queue }) => !account.queues.includes(queue));
  if (missing) fail(`Queue "${missing.queue}" does not exist.`);
  account.worker = config;
  Object.assign(account.secrets, fileAfter("--secrets-file"));
  const report = { type: "deploy", version_id: "1", targets: ["https://jury.example"] };
  writeFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify(report)}\n`);
}
writeFileSync(accountPath, JSON.stringify(account));
