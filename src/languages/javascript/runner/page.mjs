// A DOM, and React's testing library, where the code needs them and their packages are installed.
const LIBRARY_NAMES = ["render", "renderHook", "act", "screen", "fireEvent", "waitFor", "within"];
/** Node has these too, and a page's code needs the DOM's own. */
const OVERRIDDEN = /^(Event|CustomEvent|EventTarget|FormData|navigator|(local|session)Storage)$/;

export function openPage(require, world) {
  let window;
  try {
    // @ts-expect-error It is installed in the sandbox.
    const { JSDOM } = require("jsdom");
    ({ window } = new JSDOM("<!doctype html>", {
      url: "http://localhost/",
      pretendToBeVisual: true,
    }));
  } catch (error) {
    if (error.code === "MODULE_NOT_FOUND") return {};
    throw error;
  }
  for (const name of Object.getOwnPropertyNames(window)) {
    if (name.startsWith("_") || (name in globalThis && !OVERRIDDEN.test(name))) continue;
    Object.defineProperty(globalThis, name, {
      value: window[name],
      configurable: true,
      writable: true,
    });
  }
  window.fetch = (target, options) => fetch(target, options);
  window.addEventListener("error", ({ error }) => process.emit("uncaughtException", error));

  // The document outlives a test, since libraries keep hold of it.
  const listeners = [];
  const { addEventListener } = window.EventTarget.prototype;
  for (const target of [window, window.document]) {
    target.addEventListener = (...parts) => {
      listeners.push([target, parts]);
      addEventListener.apply(target, parts);
    };
  }
  let library;
  world.resets.unshift(() => {
    library?.cleanup();
    for (const [target, parts] of listeners.splice(0)) target.removeEventListener(...parts);
    window.document.body.replaceChildren();
    window.localStorage.clear();
    window.sessionStorage.clear();
  });

  try {
    library = require("@testing-library/react");
  } catch (error) {
    if (error.code === "MODULE_NOT_FOUND") return {};
    throw error;
  }
  return {
    React: require("react"),
    ...Object.fromEntries(LIBRARY_NAMES.map((name) => [name, library[name]])),
  };
}
