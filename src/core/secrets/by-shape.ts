// Secrets that their own characters give away, wherever they stand.
import type { Found } from "./found.ts";
import { RATES } from "./names.ts";
import { isCode, lineAfter, lineBefore, openAt } from "./surroundings.ts";
import { isAlphabet, isRandom } from "./values.ts";

// Every pattern starts at the edge of a word or is bounded, which keeps the search linear.
const TOKEN_SHAPES = [
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}/,
  /sk-(?=[\w-]{0,80}\d)(?:(?:ant|proj|or|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{20,}|whsec_[A-Za-z0-9]{24,}/,
  /xox[abeprs]-[A-Za-z0-9-]{20,}|hooks\.slack\.com\/services\/[\w/]{30,}/,
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{20,}/,
  /(?:npm|hf|gsk|jury)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,}|SG\.[\w-]{20,30}\.[\w-]{30,}/,
  /eyJ[\w-]{10,2000}\.eyJ[\w-]{10,}\.[\w-]{20,}/,
];
const TOKEN = new RegExp(
  `(?<![\\w-])(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`,
  "g",
);
const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const LONGEST_BLOCK = 20_000;
const LONG_WORD = /(?<![\w+/-])[\w+/-]{16,}={0,2}/g;
const PASSWORD_LIKE =
  /(?<=["'])(?=[^\s"']{0,40}\w[!@#$%^&*]\w|[^\s"']{0,40}\w[!#$*]["'])[\w!@#$%^&*+-]{8,40}(?=["'])/g;
/** Keys come in these lengths, and other hexadecimal is mostly data. */
const HEX_KEY = /^(?:0x)?(?=.*[a-f])(?:[\da-f]{8}){4,16}$/i;
const DIGEST =
  /sha-?\d|md5|hash|digest|checksum|integrity|commit|\brev|uuid|guid|etag|base64,|h1:|uses:/i;
const MACHINE_WRITTEN =
  /(?:[.-]lock(?:\.json|\.yaml)?|\.sum|\.svg|\.map|\.min\.\w+|\.(?:crt|csr|cer|pub|png|jpe?g|gif|webp|pdf|[ot]tf|so|dylib|dll|pyd|node|wasm|exe))$/;
const LONGEST_KEY = 1000;
/** A file with more random strings than this holds data, such as test vectors. */
const MOST_RANDOM = 40;

export function* foundByShape(text: string, path = ""): Generator<Found> {
  for (const { 0: value, index: start } of text.matchAll(TOKEN))
    yield { start, value, name: "token" };
  yield* privateKeys(text);
  if (MACHINE_WRITTEN.test(path)) return;
  const random = [...randomWords(text, path), ...passwordLike(text)];
  if (new Set(random.map(({ value }) => value)).size <= MOST_RANDOM) yield* random;
}

function* privateKeys(text: string): Generator<Found> {
  let done = 0;
  for (const header of text.matchAll(KEY_HEADER)) {
    const start = header.index + header[0].length;
    if (start < done) continue;
    const [body = "", after] = text.slice(start, start + LONGEST_BLOCK).split("-----END", 2);
    done = start + body.length;
    const words = [...body.matchAll(/(?<!\\)[A-Za-z0-9+/][\w+/=]{3,}/g)];
    const isLine = (word = ""): boolean => word.length >= 16 && isRandom(word);
    for (const [at, { 0: value, index }] of words.entries()) {
      // The last line of a key can be too short to tell.
      const isLast = after !== undefined && at >= words.length - 2 && isLine(words[at - 1]?.[0]);
      if (isLine(value) || isLast) yield { start: start + index, value, name: "private key" };
    }
  }
}

function* randomWords(text: string, path: string): Generator<Found> {
  for (const { 0: value, index: start } of text.matchAll(LONG_WORD)) {
    if (value.length > LONGEST_KEY || !/\d/.test(value) || isAlphabet(value)) continue;
    const isHex = /^(?:0x)?[\da-f-]+$/i.test(value);
    if (isHex ? !HEX_KEY.test(value) : !isRandom(value)) continue;
    const [before, after] = [lineBefore(text, start), lineAfter(text, start + value.length)];
    const isQuoted = /["'`]$/.test(before) && /^["'`]/.test(after);
    const isCertificateLine = before.trim() === "" && [64, 76].includes(value.length);
    const isLink =
      /:\/\/\S*$/.test(before + value.slice(0, 2)) && !/hook|\/bot/.test(before + value);
    if (DIGEST.test(before + after) || isCertificateLine || isLink || before.endsWith("\\"))
      continue;
    const isName =
      isCode(path) && openAt(text, start) === undefined && /^[(.,;)]|^ [=}]/.test(after);
    if (isQuoted || (!isHex && !isName && value.length >= 20))
      yield { start, value, name: "random text" };
  }
}

function* passwordLike(text: string): Generator<Found> {
  for (const { 0: value, index: start } of text.matchAll(PASSWORD_LIKE)) {
    const hasAllKinds = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value));
    const isExample = RATES.test(/\w+\(.$/.exec(lineBefore(text, start).slice(-60))?.[0] ?? "");
    if (hasAllKinds && !isExample && !/%[\dA-F]{2}|%\d*[a-zA-Z]\b/.test(value))
      yield { start, value, name: "password" };
  }
}
