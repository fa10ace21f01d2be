// Sets up the world that the code runs in, and tells the supervisor what the code asked of it.
import { syncBuiltinESMExports } from "node:module";
import { CODE, send } from "./session.mjs";
// @ts-expect-error The host writes it for each run.
import { world } from "./world.mjs";

const MOST_CANNED = 20;
const SETS_TIME = /\bworld\.(clock|advance)\b/;
const { random } = Math;

export { world };
syncBuiltinESMExports();

/** `isHeard` is false for work that an earlier test or a demonstration left behind. */
export function resetWorld(isHeard) {
  const canned = new Set();
  let isBlocked = false;
  // Sent at once, since code that retries for ever never reaches the end of its test.
  world.report = (news) => {
    if (!isHeard()) return;
    if (news.blocked && !isBlocked) send(news);
    isBlocked ||= Boolean(news.blocked);
    if (!news.canned || canned.has(news.canned) || canned.size === MOST_CANNED) return;
    send({ canned: [...canned.add(news.canned)] });
  };
  world.reset();
  if (CODE.locale && CODE.locale !== "en-US") world.locale(CODE.locale);
}

export function beginTest({ source = "", run = 0 }, isFresh) {
  world.run = run;
  world.seed(isFresh ? Math.floor(random() * 2 ** 32) : 0);
  // A test that moves the clock counts on every instant, so no real time is mixed in.
  if (SETS_TIME.test(source)) world.stopClock();
}

export function endTest() {
  send({ drew: world.drew() });
  world.takeBackFiles({ keepChanged: true });
}
