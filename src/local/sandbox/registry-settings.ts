import { isAbsolute } from "node:path";
import { TOOLCHAINS } from "../../languages/toolchains.ts";
import { existing, THIS_MACHINE } from "./toolchain.ts";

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

const REGISTRIES = TOOLCHAINS.flatMap(({ registry }) => registry ?? []);
const NETWORK_SETTINGS = [
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS|GIT_SSL_CAINFO)$/,
];
/** Only settings that say where packages come from: any other could move or break the install. */
const SETTINGS = [...NETWORK_SETTINGS, ...REGISTRIES.map(({ variables }) => variables)];
const NAMES_A_PATH = /cert|ca_?(bundle|file|info)|keyfile|find_links|index_url|^goproxy$/i;

export interface RegistrySettings {
  env: Env;
  /** Certificates, name resolution and local package folders. */
  paths: string[];
}

/** The user's registry, proxy and certificate settings as variables, with the files that they name. */
export async function readRegistrySettings(): Promise<RegistrySettings> {
  const fromFiles = await Promise.all(REGISTRIES.map((registry) => registry.read(THIS_MACHINE)));
  const fromEnv = Object.entries(process.env).map(([name, value = ""]): [string, string] => [
    name.replace(/^NPM_CONFIG_\w+$/, (npmName) => npmName.toLowerCase()),
    value,
  ]);
  return chosen([...fromFiles.flat(), ...fromEnv], SETTINGS);
}

/** Only the proxy and the certificates, with no registry's password. */
export function readNetworkSettings(): RegistrySettings {
  const variables = Object.entries(process.env).map(([name, value = ""]): [string, string] => [
    name,
    value,
  ]);
  return chosen(variables, NETWORK_SETTINGS);
}

function chosen(variables: [string, string][], wanted: RegExp[]): RegistrySettings {
  const settings = variables.filter(
    ([name, value]) => value !== "" && wanted.some((pattern) => pattern.test(name)),
  );
  const env = Object.fromEntries(settings);
  const named = Object.entries(env)
    .filter(([name]) => NAMES_A_PATH.test(name))
    .flatMap(([, value]) => [value, ...value.split(/[\s,|]+/)])
    .map((value) => value.replace(/^file:\/\//, ""))
    .filter((value) => isAbsolute(value));
  return { env, paths: existing([...NETWORK_FILES, ...named]) };
}
