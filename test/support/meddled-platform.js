// Runs inside a test's copy of the Worker: see meddler.ts.
import { env } from "cloudflare:workers";

async function delaysOf(sending) {
  const answer = await fetch("MEDDLER_URL", { method: "POST", body: JSON.stringify(sending) });
  const fate = await answer.json();
  if (fate === "refused") throw new Error("The platform refused.");
  return fate;
}

const queue = Object.getPrototypeOf(env.TASK_QUEUE);
const { send } = queue;
queue.send = async function (message) {
  for (const delaySeconds of await delaysOf(message)) {
    await send.call(this, message, { delaySeconds });
  }
};

const { fetch } = globalThis;
globalThis.fetch = async (url, init) => {
  if (new URL(url.url ?? url).pathname.endsWith("/sandbox/run"))
    await delaysOf({ type: "sandbox", command: init.body });
  return fetch(url, init);
};

const workflow = Object.getPrototypeOf(env.VALIDATION_WORKFLOW);
const { create } = workflow;
workflow.create = async function (options) {
  const [seconds] = await delaysOf({ type: "workflow", ticket: options.params.ticket });
  await scheduler.wait(seconds * 1000);
  return create.call(this, options);
};
