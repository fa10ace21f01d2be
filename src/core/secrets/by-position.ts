// Secrets with no name, which their place gives away: in an address, a command or a call.
import { matchAt } from "../source/match-at.ts";
import { type Found, LITERAL, valueIn } from "./found.ts";
import { type Demand, demandOf } from "./names.ts";
import { meets } from "./values.ts";

const PLACES: [name: string, demand: Demand, pattern: RegExp][] = [
  [
    "password in an address",
    "any",
    /:\/\/[^\s:/@"']{0,100}:(?<value>(?!\d+\/)[^\s"'`]{1,200}?)@(?=[\w[${%"'][^\s@/"']{0,200}(?![^\s/"']))/dg,
  ],
  ["token in an address", "generated", /:\/\/(?<value>[\w.~-]{16,200})(?::[\w-]{0,20})?@/dg],
  ["password in an address", "any", /["'`=]\w{1,40}:(?<value>[^\s"'`]{1,200}?)@(?:tcp|unix)\(/dg],
  [
    "password in an address",
    "any",
    /(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,40}\/(?<value>[^\s"'@]{1,200})@/dg,
  ],
  ["authorization", "mixed", /\b(?:Bearer|Basic) (?<value>[\w.~+/=-]{8,2000})/dg],
  [
    "authorization",
    "any",
    /(?:btoa|b64encode|Buffer\.from)\(b?["'`][\w.@-]{1,60}:(?<value>[^\s"'`]{1,200})["'`]/dg,
  ],
  [
    "password in SQL",
    "any",
    /\bIDENTIFIED (?:WITH \w{1,40} )?BY (?:["']|(?=[^\s"';]{1,200};))(?<value>[^\s"';]{1,200})/dgi,
  ],
  [
    "password in a command",
    "any",
    /\b(?:mysql|mariadb)\w{0,8}\b[^\n]{0,200}?[ "']-p["']?(?<value>[^\s"']{1,200})/dg,
  ],
  [
    "password in a command",
    "any",
    /\b(?:sshpass|docker login|mongo\w{0,8}|sqlcmd|az login)\b[^\n]{0,200}? -[pP] ?["']?(?<value>[^\s"']{1,200})/dg,
  ],
  ["password in a command", "any", /\bredis-cli\b[^\n]{0,200}? -a ["']?(?<value>[^\s"']{1,200})/dg],
  [
    "password in a command",
    "any",
    / (?:-u|--user)[ =]["']?[A-Za-z][\w.@-]{0,60}:(?<value>[^\s"']{1,200})/dg,
  ],
  [
    "password beside a user",
    "mixed",
    /["'](?:admin|root|sa|user(?:name)?|[\w.]{1,40}@[\w.]{1,40})["'], ?["'](?<value>[^\s"']{1,200})["']\s{0,9}[)\]]/dg,
  ],
];

/** By the end of what is called, the argument that is a secret, counted from 0. */
const CALLS: [callee: RegExp, argument: number][] = [
  [/(?:connect|connection|Sequelize|PDO|mysqli|FTP|FTP_TLS|PlainAuth)$/i, 2],
  [
    /(?:log_?[io]n|sign_?in|auth|authenticate|credentials?|creds|AuthenticationToken|Authentication|UserPassword|bind_s)$/i,
    1,
  ],
  [/(?:jwt\.(?:sign|verify|encode|decode)|createHmac|hmac\.New)$/, 1],
  [
    /(?:hmac\.new|Fernet|SecretKeySpec|HMAC\d+|hashpw|checkpw|bcrypt\.(?:hash|compare)\w*|[sS]tripe|cookieParser)$/,
    0,
  ],
];
const CALL = /(?<![\w.])([\w.]{2,80})(?:["']? ?[=:] ?)?[([]/g;
const ANY_ARGUMENT =
  /\s{0,40}(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\{[^{}]{0,200}\}|\([^()]{0,200}\)|[^,(){}[\]"'\n]|\[[^\]\n]{0,80}\]){1,80},/y;
const LITERAL_ARGUMENT = new RegExp(String.raw`\s{0,40}(?:\[\]byte\()?${LITERAL}`, "dy");
const TUPLE =
  /^[ \t]{0,40}(?:(?:const|let|var) )?[([]?((?:[\w.]{1,40}, ?){1,5}[\w.]{1,40})[)\]]? :?= [([]?/gm;
const INSERT = /\(([\w\s,"`]{1,400})\)\s{1,40}VALUES\s{0,40}(?=\()/gi;
const ROW = /\s{0,40},?\s{0,40}\((?:'[^'\n]{0,200}'|\([^()]{0,80}\)|[^()']){1,400}\)/y;

export function* foundByPosition(text: string): Generator<Found> {
  for (const [name, demand, pattern] of PLACES) {
    for (const match of text.matchAll(pattern)) yield* meeting(demand, valueIn(match, name));
  }
  const positions = new Map<string, number | undefined>();
  for (const { 0: opening, 1: callee = "", index } of text.matchAll(CALL)) {
    if (!positions.has(callee)) positions.set(callee, CALLS.find(([end]) => end.test(callee))?.[1]);
    const position = positions.get(callee);
    if (position === undefined) continue;
    yield* meeting("any", argumentAt(text, index + opening.length, position, callee));
  }
  for (const { 0: opening, 1: names = "", index } of text.matchAll(TUPLE)) {
    yield* namedInOrder(text, index + opening.length, names);
  }
  for (const { 0: opening, 1: names = "", index } of text.matchAll(INSERT)) {
    let row = matchAt(ROW, text, index + opening.length);
    for (; row; row = matchAt(ROW, text, row.index + row[0].length)) {
      yield* namedInOrder(text, row.index + row[0].indexOf("(") + 1, names);
    }
  }
}

function meeting(demand: Demand | undefined, found: Found | undefined): Found[] {
  return demand && found && meets(demand, found.value) ? [found] : [];
}

/** The values in a list that starts here, by a list of their names. */
function namedInOrder(text: string, start: number, names: string): Found[] {
  return (names.match(/[\w.]+/g) ?? []).flatMap((name, position) => {
    const demand = demandOf(name);
    return meeting(demand, demand && argumentAt(text, start, position, name));
  });
}

function argumentAt(
  text: string,
  start: number,
  position: number,
  name: string,
): Found | undefined {
  let at = start;
  for (let passed = 0; passed < position; passed++) {
    const argument = matchAt(ANY_ARGUMENT, text, at);
    if (!argument) return undefined;
    at += argument[0].length;
  }
  return valueIn(matchAt(LITERAL_ARGUMENT, text, at), name);
}
