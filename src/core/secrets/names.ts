// What a name says about the value that it is given.

/** What a value must look like to count: anything, letters mixed with digits, or machine-made. */
export type Demand = "any" | "mixed" | "generated";

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

const HINT =
  /pass|pasw|ssw|pw|psw|psk|secret|token|key|cred|auth|bearer|salt|pepper|jwt|cookie|sig|sk|pin|pat|session/i;
const PASSWORD =
  /(?:pa?ss?wo?r?d|passwort|passphrase|passcode|pwd|secret)s?$|^(?:psw|pswd|psk|creds?|credentials?)$/;
const SHORT_PASSWORD =
  /^(?:db|pg|sql|mysql|ssh|ftp|smtp|mail|user|admin|root|my|key|store|require|bind)?(?:pass|pw)$|^pin$/;
const JOINED_KEY = /^(?:api|access|auth|secret|private|app|license)(?:key|token)$/;
const TOKEN = wordSet("token sk auth authorization bearer salt pepper jwt cookie pat");
const OWNERS = wordSet(`api access private secret signing sign master encryption crypto license app
  client consumer auth oauth hmac aes jwt admin account service subscription refresh bearer bot
  session personal deploy webhook github gitlab slack stripe openai aws discord telegram`);
/** These can follow a name and leave its meaning, as in TOKEN_PROD. */
const NEUTRAL =
  wordSet(`value val str string text plain raw default prod production dev test staging
  live base b hex bytes old new v`);
/** These make it a name for something about a secret, as in PASSWORD_FILE. */
const ABOUT =
  wordSet(`url uri endpoint name names field fields file files path dir type kind length len
  size label prompt regex regexp re pattern error err message msg header id env var param prefix suffix
  format mode policy hint placeholder title column attr input class method reset required chars
  characters alphabet charset strength template route ref provider encoder algorithm help description`);

const FIELD =
  /^(?:x [a-z ]+|(?:new|old|current|confirm) password|(?:(?:api|access|auth|refresh|id|csrf|secret|private) )?(?:key|token)|client secret|authorization)$/;
/** A function that judges any password is called with examples, which a model needs to see. */
export const RATES =
  /(?<![A-Za-z])is[_A-Z]|[vV]alid|[sS]tr[oe]ng|[wW]eak|[sS]core|[eE]ntropy|[cC]omplex/;

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** Undefined for a name that suggests no secret. */
export function demandOf(name: string): Demand | undefined {
  if (!HINT.test(name)) return undefined;
  const words = wordsOf(name);
  while (words.length > 1 && NEUTRAL.has(words.at(-1) ?? "")) words.pop();
  const last = words.at(-1) ?? "";
  if (PASSWORD.test(last) || SHORT_PASSWORD.test(last) || JOINED_KEY.test(last)) return "any";
  if (last === "key" || TOKEN.has(last)) {
    if (OWNERS.has(words.at(-2) ?? "")) return "any";
    if (last === "key")
      return words.length > 1 && name === name.toUpperCase() ? "mixed" : "generated";
    if (last === "pat" || last === "cookie") return "generated";
    return name === last.toUpperCase() ? "any" : "mixed";
  }
  if (words.some((word) => PASSWORD.test(word))) return ABOUT.has(last) ? "generated" : "mixed";
  const suggests = (word: string): boolean =>
    TOKEN.has(word) ||
    SHORT_PASSWORD.test(word) ||
    /^(?:keys?|tokens|sig|signature|session)$/.test(word);
  return words.some(suggests) ? "generated" : undefined;
}

/** Whether a value only names a secret, as "DB_PASSWORD", "x-api-key" and "new password" do. */
export function namesSecret(value: string): boolean {
  if (/^[A-Z]+\d?(?:_[A-Z]+\d?)+$/.test(value)) return demandOf(value) !== undefined;
  return FIELD.test(wordsOf(value).join(" ")) && !/\d/.test(value);
}
