// The coding agents that can be seated: four whose commands are known, and those that the user defines.
import { parseArgsStringToArgv } from "string-argv";
import type { CodingAgent } from "../../core/api/agents.ts";
import { plainAgentName } from "../../models/agent-names.ts";
import { locateProgram } from "./command.ts";

export interface AgentFacts {
  title: string;
  argv: string[];
  /** Files under the user's home, which are copied into the agent's. */
  signIn: string[];
  /** The user's variables that it is given. */
  variables: string[];
  env?: Record<string, string>;
  howToInstall: string;
  howToSignIn: string;
}

const KNOWN: Record<string, AgentFacts> = {
  claude: {
    title: "Claude Code",
    argv: ["claude-agent-acp"],
    signIn: [".claude/.credentials.json"],
    variables: [
      "CLAUDE_CODE_OAUTH_TOKEN",
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "ANTHROPIC_BASE_URL",
      "ANTHROPIC_MODEL",
    ],
    howToInstall:
      "Run `npm install -g @agentclientprotocol/claude-agent-acp`, the adapter through which it speaks the Agent Client Protocol.",
    howToSignIn:
      "Run `claude` and sign in, or set CLAUDE_CODE_OAUTH_TOKEN to what `claude setup-token` prints.",
  },
  codex: {
    title: "Codex",
    argv: ["codex-acp"],
    signIn: [".codex/auth.json"],
    variables: ["CODEX_API_KEY", "OPENAI_API_KEY", "CODEX_CONFIG"],
    // Its own sandbox cannot start inside ours.
    env: { INITIAL_AGENT_MODE: "agent-full-access", NO_BROWSER: "1" },
    howToInstall:
      "Run `npm install -g @agentclientprotocol/codex-acp`, the adapter through which it speaks the Agent Client Protocol.",
    howToSignIn: "Run `codex login`, or set CODEX_API_KEY.",
  },
  gemini: {
    title: "Gemini CLI",
    argv: ["gemini", "--acp"],
    // Its settings say which kind of sign-in to use.
    signIn: [".gemini/oauth_creds.json", ".gemini/google_accounts.json", ".gemini/settings.json"],
    variables: ["GEMINI_API_KEY", "GEMINI_MODEL", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GEMINI_BASE_URL"],
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", NO_BROWSER: "true" },
    howToInstall: "Run `npm install -g @google/gemini-cli`.",
    howToSignIn: "Run `gemini` and sign in, or set GEMINI_API_KEY.",
  },
  opencode: {
    title: "OpenCode",
    argv: ["opencode", "acp"],
    // Its settings name the provider and the model.
    signIn: [
      ".local/share/opencode/auth.json",
      ".config/opencode/opencode.json",
      ".config/opencode/opencode.jsonc",
    ],
    variables: ["OPENCODE_CONFIG_CONTENT"],
    env: { OPENCODE_DISABLE_AUTOUPDATE: "true" },
    howToInstall: "Run `npm install -g opencode-ai`.",
    howToSignIn: "Run `opencode auth login`.",
  },
};

/** By name. Only the server's own environment defines one, and never a project's files. */
export function knownAgents(env: NodeJS.ProcessEnv): Map<string, AgentFacts> {
  const agents = new Map(Object.entries(KNOWN));
  for (const [variable, command = ""] of Object.entries(env)) {
    const written = /^JURY_AGENT_(\w+)$/.exec(variable)?.[1];
    if (!written || command.trim() === "") continue;
    const name = plainAgentName(written);
    const words = parseArgsStringToArgv(command);
    const isSetting = (word: string): boolean => /^[A-Za-z_]\w*=/.test(word);
    const first = Math.max(
      0,
      words.findIndex((word) => word !== "env" && !isSetting(word)),
    );
    const settings = words
      .slice(0, first)
      .filter(isSetting)
      .map((word) => {
        const at = word.indexOf("=");
        return [word.slice(0, at), word.slice(at + 1).replace(/^(["'])(.*)\1$/s, "$2")] as const;
      });
    const known = agents.get(name);
    agents.set(name, {
      title: `The agent ${name}`,
      signIn: [],
      variables: [],
      howToSignIn: `Its home is empty, so give it a key in ${variable}, as in "API_KEY=… program".`,
      ...known,
      argv: words.slice(first),
      env: { ...known?.env, ...Object.fromEntries(settings) },
      howToInstall: `${variable} names ${words[first]}, which is not a program on the PATH. Correct it, and start Code Jury again.`,
    });
  }
  return agents;
}

export function listing(agents: Map<string, AgentFacts>): CodingAgent[] {
  return [...agents].map(([name, { title, argv, howToInstall }]) => {
    const installed = locateProgram(argv[0] ?? "") !== null;
    return {
      model: `agent:${name}`,
      title,
      installed,
      remedy: installed ? undefined : howToInstall,
    };
  });
}
