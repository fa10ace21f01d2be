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
