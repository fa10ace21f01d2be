/** @type {[owner: object, localeIndex: number, ...names: string[]][]} */
const LOCALE_METHODS = [
  [Date.prototype, 0, "toLocaleString", "toLocaleDateString", "toLocaleTimeString"],
  [Number.prototype, 0, "toLocaleString"],
  [BigInt.prototype, 0, "toLocaleString"],
  [String.prototype, 0, "toLocaleLowerCase", "toLocaleUpperCase"],
  [String.prototype, 1, "localeCompare"],
  [Intl, 0, ...Object.getOwnPropertyNames(Intl).filter((name) => Intl[name].supportedLocalesOf)],
];

export function addPlace(world) {
  const { TZ } = process.env;
  let locale;
  let isPatched = false;

  /** Node fixes its default locale when it starts, so the locale is passed wherever none is. */
  function patchLocales() {
    for (const [owner, index, ...names] of LOCALE_METHODS) {
      const filled = (parts) => Object.assign([...parts], { [index]: parts[index] ?? locale });
      for (const name of names) {
        owner[name] = new Proxy(owner[name], {
          apply: (real, self, parts) => Reflect.apply(real, self, filled(parts)),
          construct: (real, parts, kind) => Reflect.construct(real, filled(parts), kind),
        });
      }
    }
    isPatched = true;
  }

  world.zone = (name) => {
    // Node takes a name that it does not know for UTC, where this throws.
    new Intl.DateTimeFormat("en", { timeZone: name }).format();
    process.env.TZ = name;
  };
  world.locale = (tag) => {
    [locale] = Intl.getCanonicalLocales(tag.replace("_", "-"));
    if (!isPatched) patchLocales();
  };
  world.resets.push(() => {
    locale = undefined;
    if (process.env.TZ === TZ) return;
    if (TZ === undefined) delete process.env.TZ;
    else process.env.TZ = TZ;
  });
}
