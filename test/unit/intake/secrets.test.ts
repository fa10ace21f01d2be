import { expect, it } from "vitest";
import { blankSecrets, isSecretPath } from "../../../src/core/secrets.ts";

// Built from parts, so that no scanner takes this file for a leak.
const NOISE = "q7Zp2Lw9Xk4Rv8Tn".repeat(3);

it.each([
  ".env",
  "api/.env.local",
  "prod.env",
  "certs/site.pem",
  "id_ed25519",
  ".aws/config",
  "credentials.json",
  "a\\.npmrc",
])("%s holds secrets", (path) => expect(isSecretPath(path)).toBe(true));

it.each([
  ".env.example",
  "id_rsa.pub",
  "src/secrets.py",
  "keys.ts",
  "environment.yml",
  "src/.env.ts",
])("%s does not", (path) => expect(isSecretPath(path)).toBe(false));

it.each([
  `token: ghp_${NOISE}`,
  `client = OpenAI("sk-proj-${NOISE}")`,
  `DB = "postgres://ann:${NOISE.slice(0, 10)}@db/shop"`,
  `const apiKey = '${NOISE}';`,
  `{"client_secret": "${NOISE}"}`,
  `export DB_PASSWORD=${NOISE.slice(0, 12)}\r\nnext`,
  `Authorization: Bearer ${NOISE}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${NOISE}\nq7Zp2L==\n-----END RSA PRIVATE KEY-----\n`,
  `"key": "-----BEGIN PRIVATE KEY-----\\n${NOISE}\\n${NOISE}\\n-----END PRIVATE KEY-----\\n"`,
])("blanks %j, line for line and only once", (text) => {
  const blanked = blankSecrets(text);
  expect(blanked).not.toContain("q7Zp");
  expect(blanked.split("\n")).toHaveLength(text.split("\n").length);
  expect(blankSecrets(blanked)).toBe(blanked);
});

it.each([
  'password = "hunter2"',
  'assert is_strong(password="Password123!")',
  'token = tokens[index]\nsecret = os.environ["APP_SECRET"]',
  'TOKEN = "OAUTH2_ACCESS_TOKEN"',
  'parse("https://user:pass@example.com:8080/a")',
  'url = f"postgres://{user}:{password}@db"',
  'assert md5("a") == "0cc175b9c0f1b6a831c399e269772661"',
  'if line == "-----BEGIN PRIVATE KEY-----":\n    start = index',
  'className = "task-list-item-with-a-very-long-name-2"',
])("leaves %j alone", (text) => expect(blankSecrets(text)).toBe(text));
