import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { ask, existing } from "./toolchain.ts";

type Env = Record<string, string>;

const NETWORK_FILES = [
  "/etc/resolv.conf",
  "/etc/hosts",
  "/etc/nsswitch.conf",
  "/etc/ssl/certs",
  "/etc/ssl/cert.pem",
  "/etc/pki/tls/certs",
  "/etc/pki/ca-trust",
  "/etc/ca-certificates",
];

/** Only settings that say where packages come from: any other could move or break the install. */
const SETTINGS = [
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS|GIT_SSL_CAINFO)$/,
  /^PIP_((EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|(CLIENT_)?CERT|PROXY|(DEFAULT_)?TIMEOUT)$/,
  /^npm_config_((@.+:)?registry|\/\/.+|ca|cafile|strict[-_]ssl|(https[-_])?proxy|noproxy)$/i,
  /^GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE)$/,
];
const NAMES_A_PATH = /cert|ca_?(bundle|file|info)|keyfile|find_links|index_url|^goproxy$/i;

export interface RegistrySettings {
  env: Env;
  /** Certificates, name resolution and local package folders. */
  paths: string[];
}

/** The user's registry, proxy and certificate settings as variables, with the files that they name. */
export async function readRegistrySettings(): Promise<RegistrySettings> {
  const fromFiles = await Promise.all([pipSettings(), npmSettings(), goSettings()]);
  const fromEnv = Object.entries(process.env).map(([name, value = ""]): [string, string] => [
    name.replace(/^NPM_CONFIG_\w+$/, (npmName) => npmName.toLowerCase()),
    value,
  ]);
  const settings = [...fromFiles.flat(), ...fromEnv].filter(
    ([name, value]) => value !== "" && SETTINGS.some((pattern) => pattern.test(name)),
  );
  const env = Object.fromEntries(settings);
  const named = Object.entries(env)
    .filter(([name]) => NAMES_A_PATH.test(name))
    .flatMap(([, value]) => [value, ...value.split(/[\s,|]+/)])
    .map((value) => value.replace(/^file:\/\//, ""))
    .filter((value) => isAbsolute(value));
  return { env, paths: existing([...NETWORK_FILES, ...named]) };
}

async function pipSettings(): Promise<[string, string][]> {
  const lines = await ask("python3", ["-I", "-m", "pip", "config", "list"]);
  return lines.flatMap((line) => {
    const [, name, value] = /^(?:global|install)\.([\w-]+)='(.*)'$/.exec(line) ?? [];
    if (!name || !value) return [];
    return [
      [`PIP_${name.toUpperCase().replaceAll("-", "_")}`, value.replaceAll("\\n", " ").trim()],
    ];
  });
}

/** Read from the files, because `npm config` hides tokens. */
async function npmSettings(): Promise<[string, string][]> {
  const [globalFile = ""] = await ask("npm", ["config", "get", "globalconfig"]);
  const { npm_config_userconfig, NPM_CONFIG_USERCONFIG } = process.env;
  const userFile = npm_config_userconfig ?? NPM_CONFIG_USERCONFIG ?? join(homedir(), ".npmrc");
  const texts = await Promise.all(existing([globalFile, userFile]).map((file) => readFile(file)));
  const assignments = texts.join("\n").matchAll(/^[ \t]*([^\s;#=]+)[ \t]*=[ \t]*"?(.*?)"?\s*$/gm);
  return [...assignments].map(([, name = "", value = ""]) => [
    `npm_config_${name.replace(/^[\w-]+$/, (plain) => plain.replaceAll("-", "_"))}`,
    value.replace(/\$\{(\w+)\}/g, (_, variable: string) => process.env[variable] ?? ""),
  ]);
}

async function goSettings(): Promise<[string, string][]> {
  const lines = await ask("go", ["env", "-json"]);
  return Object.entries(JSON.parse(lines.join("") || "{}") as Env);
}
