// How the page copes with a twelve-seat case of 5,000 events. Run `npm run build`, then `node bench/page.ts`.
// The page is the built one; the record and the socket are made up, since no budget allows such a case.
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { runnerImport } from "vite";
import type * as LongCase from "../test/browser/long-case.ts";
import { launchBrowser } from "../test/support/browser.ts";
import { startServer } from "../test/support/server.ts";

// The product takes in its languages at build time, which takes Vite.
const { longCase, serveLongCase } = (
  await runnerImport<typeof LongCase>(join(import.meta.dirname, "../test/browser/long-case.ts"))
).module;

const EVENTS = 5000;
const OPENINGS = 5;
const FRAMES = 300;

function percentile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0);
}

/** From navigation, with nothing cached, until the newest message and the matrix are drawn. */
async function open(page: Page): Promise<{ ms: number; cpuMs: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto("/cases/long", { waitUntil: "commit" });
  const drawn = await page.waitForFunction(() => {
    const last = [...document.querySelectorAll<HTMLElement>("[data-index]")].at(-1);
    return (
      Number(last?.dataset.index) > 1000 && document.querySelector("table") && performance.now()
    );
  });
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  const cpuSeconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
  return { ms: Number(await drawn.jsonValue()), cpuMs: cpuSeconds * 1000 };
}

/** The time between frames, while scrolling by so many pixels in each. */
function frameTimes(page: Page, pixels: number): Promise<number[]> {
  return page.evaluate(
    async ({ pixels, frames }) => {
      const scroller = document.querySelector("[data-index]")?.closest(".overflow-y-auto");
      const stamps: number[] = [];
      while (stamps.length <= frames) {
        stamps.push(await new Promise(requestAnimationFrame));
        if (pixels) scroller?.scrollBy(0, pixels);
      }
      return stamps.slice(1).map((stamp, index) => stamp - (stamps[index] ?? 0));
    },
    { pixels, frames: FRAMES },
  );
}

function report(name: string, times: number[]): void {
  console.log(
    `${name}: median ${percentile(times, 0.5)} ms, 95th percentile ${percentile(times, 0.95)} ms, worst ${percentile(times, 1)} ms`,
  );
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const events = longCase(EVENTS + 500);
  const page = await browser.newPage({
    baseURL: server.url,
    viewport: { width: 1440, height: 900 },
  });
  const tell = await serveLongCase(page, events.slice(0, EVENTS));

  const openings: { ms: number; cpuMs: number }[] = [];
  while (openings.length < OPENINGS) openings.push(await open(page));
  report(
    "Opening",
    openings.map(({ ms }) => ms),
  );
  report(
    "Of that, the page's own processor time",
    openings.map(({ cpuMs }) => cpuMs),
  );
  await sleep(2000);

  // Up to ten events and fifty pieces of speech a second.
  let measuring = true;
  const stream = async (): Promise<void> => {
    for (const event of events.slice(EVENTS)) {
      if (!measuring) return;
      tell({ type: "events", events: [event] });
      if (event.type !== "turn.requested") continue;
      for (let piece = 0; piece < 15; piece++) {
        tell({
          type: "delta",
          turnId: event.turn.id,
          channel: "text",
          offset: piece * 10,
          text: "**an** ox ",
        });
        await sleep(20);
      }
    }
  };
  const streaming = stream();
  report("Frames while streaming", await frameTimes(page, 0));
  measuring = false;
  await streaming;
  report("Frames while scrolling", await frameTimes(page, -40));
  console.log(`${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}, no GPU`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
