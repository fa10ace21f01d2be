import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findSecrets } from "../../core/secrets/find.ts";
import { Masker } from "../../core/secrets/masker.ts";
import type { AgentFacts } from "./catalogue.ts";

const CREDENTIAL = /token|key|secret|password|access|refresh|account|email|active/i;
const SHORTEST = 12;
/** A token's start is often the same for everybody, so it is known by its end. */
const TAIL = 16;

/** An agent's own sign-in: what it is given, and what must then reach no record. */
export class SignIn {
  /** In base64, by path. */
  readonly files: Record<string, string> = {};
  readonly env: Record<string, string>;
  readonly #values = new Set<string>();
  #masker = new Masker([]);

  constructor({ signIn, variables, env }: AgentFacts, network: Record<string, string>) {
    for (const path of signIn) {
      const own = join(homedir(), path);
      if (existsSync(own)) this.files[path] = readFileSync(own, "base64");
    }
    const given = variables.flatMap((name) =>
      process.env[name] ? [[name, process.env[name]] as const] : [],
    );
    this.env = { ...network, ...Object.fromEntries(given), ...env };
    this.#learnFrom(JSON.stringify(this.env));
    this.learn(Object.values(this.files));
  }

  /** Takes in sign-in files in base64, as they are after the agent has renewed them. */
  learn(files: string[]): void {
    for (const file of files) this.#learnFrom(Buffer.from(file, "base64").toString());
  }

  hide(text: string): string {
    return this.#masker.text(text);
  }

  isIn(bytes: Buffer): boolean {
    return this.#values.values().some((value) => bytes.includes(value.slice(-TAIL)));
  }

  #learnFrom(text: string): void {
    const named = [...text.matchAll(/"([^"]+)"\s*:\s*"([^"\s]+)"/g)].flatMap(
      ([, name = "", value = ""]) => (CREDENTIAL.test(name) ? value : []),
    );
    for (const value of [...named, ...findSecrets(text).map((found) => found.value)]) {
      if (value.length >= SHORTEST) this.#values.add(value);
    }
    const secret = { placeholder: "[sign-in]", name: "sign-in", paths: [] };
    this.#masker = new Masker([...this.#values].map((value) => ({ ...secret, value })));
  }
}
