import { setOf } from "../../syntax.ts";

/** Beside the standard's own. `document` is not here, since a page's content must be supplied. */
const GLOBALS =
  /^(?:__dirname|__filename|arguments|require|module|exports|process|global|Buffer|assert|(?:set|clear)Immediate|window|location|history|\w+Storage|\w*(?:Element|Event)|Node|\w+Observer|\w+EventListener|matchMedia|DOMParser|\w+AnimationFrame|getComputedStyle)$/;

export const NODE_MODULES = setOf(`
  assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path
  perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls
  trace_events tty url util v8 vm wasi worker_threads zlib`);

export function isGlobal(name: string): boolean {
  return name in globalThis || GLOBALS.test(name);
}
