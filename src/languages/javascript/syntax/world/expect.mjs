/** The common matchers of Jest, Vitest and Chai. `lacks` is told of any other, and throws. */
export function makeExpect(assert, lacks) {
  const { inspect, isDeepStrictEqual } = process.getBuiltinModule("util");
  const show = (value) => inspect(value, { breakLength: Infinity, depth: 4 }).slice(0, 400);
  const tagOf = (value) => Object.prototype.toString.call(value);

  /** As `toEqual` sees a value: with no classes, holes or undefined fields. */
  function plain(value, above = []) {
    if (above.includes(value)) return `[Circular ${above.indexOf(value)}]`;
    const below = (part) => plain(part, [...above, value]);
    if (Array.isArray(value)) return Array.from(value, below);
    if (value instanceof Map) return new Map(Array.from(value, below));
    if (value instanceof Set) return new Set(Array.from(value, below));
    if (tagOf(value) !== "[object Object]") return value;
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([name, field]) => [name, below(field)]));
  }

  const equals = (left, right) => isDeepStrictEqual(plain(left), plain(right));

  function holdsPart(whole, part) {
    if (Object(whole) !== whole) return equals(whole, part);
    if (Array.isArray(part)) {
      return whole.length === part.length && part.every((each, at) => holdsPart(whole[at], each));
    }
    if (tagOf(part) !== "[object Object]") return equals(whole, part);
    return Object.entries(part).every(
      ([name, each]) => name in whole && holdsPart(whole[name], each),
    );
  }

  function throws(action, wanted) {
    try {
      action();
      return false;
    } catch (error) {
      const message = String(error?.message ?? error);
      if (typeof wanted === "function") return error instanceof wanted;
      if (wanted instanceof RegExp) return wanted.test(message);
      return wanted instanceof Error ? message === wanted.message : message.includes(wanted ?? "");
    }
  }

  const matchers = {
    toBe: Object.is,
    toEqual: equals,
    toStrictEqual: isDeepStrictEqual,
    toMatchObject: holdsPart,
    toBeTruthy: Boolean,
    toBeFalsy: (actual) => !actual,
    toBeNull: (actual) => actual === null,
    toBeUndefined: (actual) => actual === undefined,
    toBeDefined: (actual) => actual !== undefined,
    toBeNaN: Number.isNaN,
    toBeGreaterThan: (actual, bound) => numeric(actual) > bound,
    toBeGreaterThanOrEqual: (actual, bound) => numeric(actual) >= bound,
    toBeLessThan: (actual, bound) => numeric(actual) < bound,
    toBeLessThanOrEqual: (actual, bound) => numeric(actual) <= bound,
    toBeCloseTo: (actual, wanted, digits = 2) =>
      actual === wanted || Math.abs(numeric(actual) - wanted) < 10 ** -digits / 2,
    toBeInstanceOf: (actual, kind) => actual instanceof kind,
    toContain: (actual, item) => (typeof actual === "string" ? actual : [...actual]).includes(item),
    toContainEqual: (actual, item) => [...actual].some((each) => equals(each, item)),
    toHaveLength: (actual, length) => actual.length === length,
    toHaveProperty(actual, path, ...wanted) {
      const names = Array.isArray(path) ? path : path.match(/[^.[\]]+/g);
      const owner = names.slice(0, -1).reduce((value, name) => value?.[name], actual);
      const isThere = names.at(-1) in Object(owner);
      return isThere && wanted.every((value) => equals(owner[names.at(-1)], value));
    },
    toMatch: (actual, part) =>
      part instanceof RegExp ? actual.search(part) >= 0 : actual.includes(part),
    toThrow: throws,
    toThrowError: throws,
    equal: (actual, wanted) => actual === wanted,
    eql: isDeepStrictEqual,
    throw: throws,
  };
  const constants = { true: true, false: false, null: null, undefined };

  function numeric(value) {
    assert.ok(/number|bigint/.test(typeof value), `${show(value)} is not a number`);
    return value;
  }

  function judge(actual, words, name, given) {
    const matcher = matchers[name === "equal" && words.includes("deep") ? "eql" : name];
    if (matcher === throws)
      assert.ok(typeof actual === "function", `${show(actual)} is not a function`);
    if (matcher(actual, ...given) !== words.includes("not")) return;
    assert.fail(
      `expect(${show(actual)}).${[...words, name].join(".")}(${given.map(show).join(", ")})`,
    );
  }

  async function judgeLater(pending, words, name, given) {
    const promise = typeof pending === "function" ? pending() : pending;
    assert.ok(typeof promise?.then === "function", `${show(promise)} is not a promise`);
    if (words.includes("resolves")) return judge(await promise, words, name, given);
    const error = await promise.then(
      (value) => assert.fail(`The promise gave ${show(value)}, and was not rejected`),
      (reason) => reason,
    );
    const rethrow = () => {
      throw error;
    };
    return judge(matchers[name] === throws ? rethrow : error, words, name, given);
  }

  function chain(actual, words) {
    const get = (_, name) => {
      if (/^(not|resolves|rejects|to|be|deep)$/.test(name)) return chain(actual, [...words, name]);
      if (Object.hasOwn(constants, name)) return judge(actual, words, "equal", [constants[name]]);
      if (!Object.hasOwn(matchers, name)) return lacks(`the matcher ${name}`);
      const isLate = words.includes("resolves") || words.includes("rejects");
      return (...given) => (isLate ? judgeLater : judge)(actual, words, name, given);
    };
    return new Proxy({}, { get });
  }

  return new Proxy((actual) => chain(actual, []), {
    get: (target, name) =>
      name in target || typeof name !== "string" ? target[name] : lacks(`expect.${name}`),
  });
}
