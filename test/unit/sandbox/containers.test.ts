import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ContainerKeeper, type KeeperHooks } from "../../../src/sandbox/container-keeper.ts";
import { ContainerPool, LEASE_MS } from "../../../src/sandbox/container-pool.ts";

const MINUTE = 60_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function memory(): KeeperHooks["kv"] {
  const values = new Map<string, unknown>();
  return {
    get: <Value>(key: string) => structuredClone(values.get(key)) as Value,
    put: (key, value) => void values.set(key, value),
    delete: (key) => values.delete(key),
  };
}

function deployment(cap: number) {
  const pool = new ContainerPool(memory(), cap);
  const running = new Set<string>();
  const seen = { mostContainers: 0, mostRuns: 0, starts: 0 };
  function owner(name: string) {
    let alarm: NodeJS.Timeout;
    let runs = 0;
    const state = { hasOpenCase: false };
    const keeper = new ContainerKeeper({
      kv: memory(),
      lease: async () => pool.lease(name),
      release: async () => pool.release(name),
      async stop() {
        if (runs > 0) throw new Error(`${name}'s container was stopped in mid-run.`);
        running.delete(name);
      },
      hasOpenCase: async () => state.hasOpenCase,
      async setAlarm(time) {
        clearTimeout(alarm);
        alarm = setTimeout(() => void keeper.tick(), time - Date.now());
      },
    });
    const run = (ms: number, patienceMs?: number) =>
      keeper.use(async () => {
        if (!running.has(name)) seen.starts++;
        seen.mostContainers = Math.max(seen.mostContainers, running.add(name).size);
        seen.mostRuns = Math.max(seen.mostRuns, ++runs);
        await new Promise((resolve) => setTimeout(resolve, ms));
        runs--;
        return Date.now();
      }, patienceMs);
    return Object.assign(state, { run });
  }
  return { pool, running, seen, owner };
}

test("a container stays warm within a case, and stops soon after it", async () => {
  const { pool, running, seen, owner } = deployment(2);
  const ana = owner("ana");
  ana.hasOpenCase = true;
  for (let check = 0; check < 3; check++) {
    void ana.run(1000);
    await vi.advanceTimersByTimeAsync(5 * MINUTE);
  }
  expect([seen.starts, running.size]).toEqual([1, 1]);
  ana.hasOpenCase = false;
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect([running.size, pool.counts().running, vi.getTimerCount()]).toEqual([0, 0, 0]);
});

test("eight owners share two containers, and every run is served", async () => {
  const { running, seen, owner } = deployment(2);
  const owners = Array.from({ length: 8 }, (_, index) => owner(`owner-${index}`));
  const runs = owners.flatMap(({ run }) => Array.from({ length: 6 }, () => run(3000)));
  await vi.advanceTimersByTimeAsync(10 * MINUTE);
  expect(await Promise.all(runs)).toHaveLength(48);
  expect([seen, running.size]).toEqual([{ mostContainers: 2, mostRuns: 4, starts: 8 }, 0]);
});

test("one owner's flood gives the last container up to another", async () => {
  const { owner } = deployment(1);
  const [ana, ben] = [owner("ana"), owner("ben")];
  const began = Date.now();
  const flood = Array.from({ length: 200 }, () => ana.run(10_000));
  const refused = ben.run(1000, 0).catch((error: Error) => error.message);
  const served = ben.run(1000);
  await vi.advanceTimersByTimeAsync(14 * MINUTE);
  expect(await refused).toMatch(/JURY_CONTAINERS/);
  expect((await served) - began).toBeLessThan(4 * MINUTE);
  expect(await Promise.all(flood)).toHaveLength(200);
});

test("a lease that nobody renews lapses", () => {
  const { pool } = deployment(1);
  expect([pool.lease("ana").granted, pool.lease("ben").granted]).toEqual([true, false]);
  vi.advanceTimersByTime(LEASE_MS);
  expect(pool.lease("ben")).toEqual({ granted: true, contested: false });
});
