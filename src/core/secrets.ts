const BLANK = "[secret removed]";

const SECRET_FILES = [
  /^\.env(\.|$)|\.env$|^\.envrc$|^\.dev\.vars(\.|$)/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate|tfstate\.backup)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^[._]netrc$|^\.(npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|vault-token)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt|cfg|conf|properties))?$/,
  /^(client[_-]secret|service[_-]?account).*\.json$|^kubeconfig$/,
];
const SECRET_FOLDERS = new Set([".ssh", ".aws", ".gnupg", ".kube", ".azure"]);
const TEMPLATE = /(^|[._-])(example|sample|template|dist|defaults)(\.|$)/;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|java|md)$/;

/** Whether a file is, by its name, one that holds credentials. */
export function isSecretPath(path: string): boolean {
  const folders = path.toLowerCase().split(/[\\/]/);
  const name = folders.pop() ?? "";
  if (folders.some((folder) => SECRET_FOLDERS.has(folder))) return true;
  if (folders.at(-1) === ".docker" && name === "config.json") return true;
  if (TEMPLATE.test(name) || SOURCE.test(name)) return false;
  return SECRET_FILES.some((pattern) => pattern.test(name));
}

// Every pattern starts at the edge of a word or is bounded, which keeps the search linear.
const TOKEN_SHAPES = [
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}/,
  /sk-(?=[\w-]{0,80}\d)(?:(?:ant|proj|or|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{20,}|whsec_[A-Za-z0-9]{24,}/,
  /xox[abeprs]-[A-Za-z0-9-]{20,}|hooks\.slack\.com\/services\/[\w/]{30,}/,
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{20,}/,
  /(?:npm|hf|gsk|jury)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,}|SG\.[\w-]{20,30}\.[\w-]{30,}/,
  /eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/,
];
const TOKEN = new RegExp(
  `(?<![\\w-])(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`,
  "g",
);
const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_BODY = /(?:[\w+/=\s"'`,:\\]|-(?!--)){0,20000}/y;
const URL_PASSWORD = /(:\/\/[^\s:/@"']{0,100}:)([^\s/@"']{1,200})(?=@[\w[])/g;
const BEARER = /(\b(?:Bearer|Basic) )([\w.~+/=-]{20,})/g;
const SECRET_NAME =
  "(?:secret|token|passw(?:or)?d|passphrase|(?:api|access|private|secret|auth|signing)[_-]?key)";
const QUOTED_VALUE = new RegExp(
  `(${SECRET_NAME}["']?\\]?(?:: ?str(?:ing)?)? {0,20}(?::=|[:=]) {0,20}["'\`])([^\\s"'\`]{8,500})(?=["'\`])`,
  "gi",
);
const BARE_VALUE = new RegExp(
  `^([ \\t]{0,20}(?:export )?[\\w.-]{0,60}${SECRET_NAME}(?:=|: ))([\\w+/=!@#%^&*~-]{8,500})(?=\\r?$)`,
  "gim",
);
const PLACEHOLDER =
  /[${}<>]|%s|^%|\*{3}|x{4}|example|sample|dummy|fake|test|your|change|passw|secret|abc|123/i;

/**
 * Takes credentials out of text, and keeps every line where it was. A value that a person could
 * have made up for a test is left alone, since code may depend on it.
 */
export function blankSecrets(text: string): string {
  return blankPrivateKeys(text)
    .replace(TOKEN, BLANK)
    .replace(URL_PASSWORD, blankWhen(isUrlPassword))
    .replace(BEARER, blankWhen(looksGenerated))
    .replace(QUOTED_VALUE, blankWhen(looksGenerated))
    .replace(BARE_VALUE, blankWhen(looksGenerated));
}

function blankWhen(
  isSecret: (value: string) => boolean,
): (whole: string, lead: string, value: string) => string {
  return (whole, lead, value) => (isSecret(value) ? lead + BLANK : whole);
}

function isUrlPassword(value: string): boolean {
  return !/[${}<>]|^%s$|^(\*+|x+|p|pw|pwd|pass|passwd|password|secret|bar)$/i.test(value);
}

function looksGenerated(value: string): boolean {
  if (value.length < 24 && PLACEHOLDER.test(value)) return false;
  // Words joined by separators name a secret, as in OAUTH2_CLIENT_TOKEN, and are not one.
  const parts = value.split(/[_./:-]/);
  const isName = parts.every((part) => /^[A-Za-z]*\d{0,3}$/.test(part));
  return !isName && /\d/.test(value) && /[A-Za-z]/.test(value) && new Set(value).size >= 7;
}

function blankPrivateKeys(text: string): string {
  let result = "";
  let done = 0;
  for (const header of text.matchAll(KEY_HEADER)) {
    const start = header.index + header[0].length;
    KEY_BODY.lastIndex = start;
    const body = KEY_BODY.exec(text)?.[0] ?? "";
    if (start < done || !/[\w+/]{40}/.test(body)) continue;
    result += text.slice(done, start);
    // The last line of a key can be short, so all of a closed block goes.
    const isClosed = text.startsWith("-----END", start + body.length);
    const line = isClosed ? /(?<!\\)[A-Za-z0-9+/][\w+/=]{3,}/g : /(?<!\\)[\w+/=]{40,}/g;
    result += body.replace(line, BLANK);
    done = start + body.length;
  }
  return result + text.slice(done);
}
