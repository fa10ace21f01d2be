// What a value's own characters say about it.
import { type Demand, namesSecret } from "./names.ts";

export const SHORTEST_SECRET = 3;

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|off|str|string|int|bool|boolean|number|object|function|bytes|text|any|required|optional|include|omit|same-origin|basic|bearer|hidden|pass(?:ed|ing)|read|write|inherit|utf-?8|ascii|hex|base64|(?:sha|md|[HRE]S)-?\d+|(?:\S+@|[~^>=v]*)\d+\.\d+\.[.\w-]*|[~^>=v]*\d+\.\d+)$/i;
/** The whole value is filled in later, or part of it is. */
const TEMPLATE =
  /\$\{|\$\(|\{\{|#\{|<%|\{[\w.[\]'"!:()]*\}|%\(\w+\)|^(?:\$[A-Z_]+\d?|\$[a-z_]+|\$\d|%\w+%|<.*>|\[.*\]|[:@][a-z_]+)$|%[sdvq](?![\w!#$*])/;
const PLACE =
  /^(?:\.{0,2}|~)\/[\w.-]+(?:\/[\w.-]*)*$|^[a-z+]+:\/\/|\.(?:json|ya?ml|txt|pem|key|crt|html?|[jt]s|py)$/;
const PATTERN = /\[[^\]]{0,20}[A-Za-z0-9]-[A-Za-z0-9]|\\[dws][+*{]|\(\?[:=!<P]|^\^.*\$$/;
const SENTENCE =
  /\s.*(?:[.:?!…]\s*$|\s(?:is|are|be|not|must|the|to|for)\s)|^\s|\s$|(?:enter|invalid|wrong|missing|your)\s/i;
const SEQUENCE = /abcdef|ABCDEF|012345|123456/;

/** Whether it reads as no words do: its case or its kind of character changes every other place. */
export function isRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = runs.join("").length;
  const kinds = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(value)).length;
  const pieces = value.split(/[^A-Za-z0-9]+/).length;
  const inWords = runs.filter((run) => /^[A-Za-z][a-z]{3,}$/.test(run) && /[aeiou]/.test(run));
  // In one case alone, runs of letters are long, and digits strewn among them tell.
  if (/^(?:[a-z\d]{20,}|[A-Z\d]{20,})$/.test(value) && runs.length >= 7) return true;
  if (inWords.join("").length * 2 > length) return false;
  return kinds > 1 && runs.length - pieces >= length / 4 && runs.length * 3 > length;
}

export function isAlphabet(value: string): boolean {
  return SEQUENCE.test(value) && new Set(value).size === value.length;
}

function isMixed(value: string): boolean {
  if (value.length < 6 || /\s/.test(value) || !/[A-Za-z]/.test(value)) return false;
  return /\d|\w[!@#$%^&*]/.test(value) || value.length >= 20 || isRandom(value);
}

function isGenerated(value: string): boolean {
  if (value.length < 8 || /\s/.test(value) || isAlphabet(value)) return false;
  const isName = value
    .split(/[^A-Za-z0-9]/)
    .every((part) => /^(?:[A-Za-z]*\d{0,4}|\d+[a-z]*)$/.test(part));
  return (!isName && /\d/.test(value)) || (value.length >= 12 && isRandom(value));
}

/** Whether a value could be the secret that its place suggests. */
export function meets(demand: Demand, value: string): boolean {
  if (value.length < SHORTEST_SECRET || /^(.)\1*$/.test(value) || !/[\p{L}\d]/u.test(value))
    return false;
  if (TEMPLATE.test(value) || PATTERN.test(value)) return false;
  if (PLACE.test(value) && !isRandom(value)) return false;
  if (KEYWORD.test(value) || SENTENCE.test(value) || namesSecret(value)) return false;
  if (demand === "any") return true;
  return demand === "mixed" ? isMixed(value) : isGenerated(value);
}

/** Words that serve as passwords and as much else. */
export const COMMON_WORDS = new Set(
  `admin administrator root user username guest test testing dev development production demo local
  localhost default example sample dummy fake pass passwd password secret token key foo bar baz abc
  postgres postgresql mysql redis mongo wrong bad invalid hello 123`.split(/\s+/),
);

/** A value that could also be a name or a number in code. */
export function isPlainWord(value: string): boolean {
  return /^(?:[A-Za-z_]+|\d+)$/.test(value) && !isRandom(value);
}
