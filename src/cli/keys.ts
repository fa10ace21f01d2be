import { type Command, Option } from "commander";
import { KeyList, NewKey, Scope, Session } from "../core/api/access.ts";
import { revokedWith } from "../core/api/revoked-with.ts";
import { whoseKey } from "../core/present/key-holder.ts";
import { moment } from "../core/present/quantities.ts";
import { connect, type Globals } from "./connect.ts";
import { parseLifetime } from "./history-commands.ts";
import { print, printJson, printTable, say } from "./screen.ts";

async function list(flags: Globals & { all?: boolean }): Promise<void> {
  const found = await (await connect(flags)).get(`/api/keys?all=${flags.all === true}`, KeyList);
  if (flags.json) return printJson(found);
  if (found.keys.length === 0) return say("No keys. Add a person with `jury keys add NAME`.");
  printTable(
    found.keys.map(({ id, name, owner, scopes, lastUsedAt, expiresAt, madeWith }) => [
      id,
      name,
      owner,
      scopes.join(","),
      lastUsedAt ? `used ${moment(lastUsedAt)}` : "unused",
      expiresAt ? `ends ${moment(expiresAt)}` : "",
      madeWith ? `made with ${madeWith}` : "",
    ]),
  );
}

async function add(
  name: string,
  flags: Globals & { owner?: string; mine?: boolean; scopes?: string; expires?: number },
): Promise<void> {
  const api = await connect(flags);
  const maker = (await api.get("/api/session", Session)).user?.owner;
  const made = await api.post("/api/keys", NewKey, {
    name,
    owner: flags.mine ? maker : flags.owner,
    scopes: flags.scopes?.split(/[\s,]+/),
    expiresInSeconds: flags.expires,
  });
  if (flags.json) return printJson(made);
  print(made.key);
  if (flags.quiet) return;
  say(`This key is shown only now. It is ${made.id}, with the scopes ${made.scopes.join(", ")}.`);
  say(whoseKey(made, maker));
}

async function revoke(id: string, flags: Globals): Promise<void> {
  const api = await connect(flags);
  const { user } = await api.get("/api/session", Session);
  const all = user?.scopes.includes("operate") === true;
  const { keys } = await api.get(`/api/keys?all=${all}`, KeyList);
  await api.send("DELETE", `/api/keys/${encodeURIComponent(id)}`);
  if (flags.quiet) return;
  say(`Revoked ${id}.`);
  for (const key of revokedWith(id, keys, user?.keyId))
    say(`Revoked ${key.id} (${key.name}) too, since it was made with that key.`);
}

export function addKeyCommands(program: Command): void {
  const keys = program.command("keys").description("List, add or revoke a team server's keys");
  keys
    .command("list", { isDefault: true })
    .description("List the keys that still work")
    .option("--all", "every owner's, for an operator")
    .action((_, command: Command) => list(command.optsWithGlobals()));
  keys
    .command("add <name>")
    .description("Make a key for a new person, and print it once")
    .option("--owner <name>", "for the person of this name, who may be here already")
    .addOption(new Option("--mine", "for yourself: it opens your cases").conflicts("owner"))
    .option("--scopes <list>", `of ${Scope.options.join(",")} (default: all but operate)`)
    .option("--expires <time>", "such as 90d (default: never)", parseLifetime)
    .action((name: string, _, command: Command) => add(name, command.optsWithGlobals()));
  keys
    .command("revoke <id>")
    .description("Revoke a key at once, with those that it made for its owner")
    .action((id: string, _, command: Command) => revoke(id, command.optsWithGlobals()));
}
