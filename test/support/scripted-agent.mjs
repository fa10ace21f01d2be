// A coding agent that speaks the Agent Client Protocol. Its argument is a module whose default
// export plays each prompt. It runs in the agent's jail, as a real one does.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const script = await import(process.argv[2]);
const prompts = [];

function turnOf(prompt) {
  if (prompt.includes("You proposed:")) return "revise";
  if (prompt.includes("Your proposal is") || prompt.includes("your proposal is")) return "propose";
  return "other";
}

async function play({ params: { sessionId, prompt }, client }) {
  const send = (update) => client.notify("session/update", { sessionId, update });
  const say = (text) =>
    send({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  async function tool(title, content = []) {
    const toolCall = { toolCallId: crypto.randomUUID(), title, content };
    await send({ sessionUpdate: "tool_call", ...toolCall });
    const options = ["reject_once", "allow_once"].map((kind) => ({
      optionId: kind,
      name: kind,
      kind,
    }));
    const { outcome } = await client.request("session/request_permission", {
      sessionId,
      toolCall,
      options,
    });
    if (outcome.optionId !== "allow_once") throw new Error("Permission was refused.");
  }
  async function write(path, newText) {
    const oldText = existsSync(path) ? readFileSync(path, "utf8") : null;
    await tool(`Edit ${path}`, [{ type: "diff", path: resolve(path), oldText, newText }]);
    writeFileSync(path, newText);
  }
  async function sh(command) {
    await tool(`Run ${command}`);
    return execSync(`(${command}) 2>&1; true`, { encoding: "utf8", stdio: "pipe" });
  }
  const [{ text }] = prompt;
  prompts.push(text);
  const reply = await script.default({ turn: turnOf(text), prompt: text, prompts, say, write, sh });
  await say(reply ?? "No opinion.");
  return { stopReason: "end_turn" };
}

acp
  .agent({ name: "scripted" })
  .onRequest("initialize", () => ({ protocolVersion: acp.PROTOCOL_VERSION }))
  .onRequest("session/new", () => {
    if (script.isSignedOut) throw acp.RequestError.authRequired();
    return { sessionId: crypto.randomUUID() };
  })
  .onRequest("session/prompt", play)
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
