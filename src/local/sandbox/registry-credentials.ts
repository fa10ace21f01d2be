import { unescape } from "node:querystring";
import type { CommandResult } from "../../sandbox/contract.ts";

const CREDENTIAL = /:(_auth|_authToken|_password|key)$|_TOKEN$/i;
/** Some registries take their token as a part of the address. */
const TOKEN_IN_ADDRESS = /(?<=[/=])(?=[^/=&]*\d)[^/=&?]{16,}/g;

/** An installer quotes addresses when it fails, and what it says is shown, shared and sent to models. */
export function withoutCredentials(
  result: CommandResult,
  settings: Record<string, string>,
): CommandResult {
  const credentials = Object.entries(settings)
    .flatMap(([name, value]) => (CREDENTIAL.test(name) ? [value] : inSettings(value)))
    .filter((credential) => credential !== "")
    .toSorted((first, second) => second.length - first.length);
  const masked = (text: string): string =>
    credentials.reduce((rest, credential) => rest.replaceAll(credential, "****"), text);
  return { ...result, stdout: masked(result.stdout), stderr: masked(result.stderr) };
}

function inSettings(text: string): string[] {
  const inXml = text.match(/(?<=<(password|passphrase|value)>)[^<]+/g) ?? [];
  return [...inXml, ...text.split(/[\s,|"'<>]+/).flatMap(inAddress)];
}

function inAddress(text: string): string[] {
  const address = URL.parse(text);
  if (!address?.host) return [];
  const { username, password, pathname, search } = address;
  const written = [password || username, ...((pathname + search).match(TOKEN_IN_ADDRESS) ?? [])];
  return written.flatMap((credential) => [credential, unescape(credential)]);
}
