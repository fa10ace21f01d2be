import { expect, test } from "vitest";
import { isListed } from "../../../src/config/allow-list.ts";
import { RateLimiter } from "../../../src/server/access/limits.ts";
import { targetFor } from "../../../src/models/target.ts";
import { seriesOf } from "../../../src/server/operations/series.ts";
import { seal, unseal } from "../../../src/server/storage/sealing.ts";
import { ask } from "../models/ask.ts";

test.each([
  ["git.example", "https://git.example/a/b.git", true],
  ["git.example", "https://user:token@git.example:443/a", true],
  ["git.example", "http://git.example/a", false],
  ["git.example", "https://git.example:8443/a", false],
  ["git.example", "https://git.example.other.example/a", false],
  ["git.example", "https://git.example@other.example/a", false],
  ["git.example", "https://sub.git.example/a", false],
  ["*.git.example", "https://sub.git.example/a", true],
  ["*.git.example", "https://notgit.example/a", false],
  ["git.example/acme", "https://git.example/Acme/app.git/info/refs", true],
  ["git.example/acme/app", "https://git.example/acme/app.git/info/refs", true],
  ["git.example/acme/app.git", "https://git.example/acme/app/info/refs", true],
  ["git.example/acme", "https://git.example/acme-rival/app", false],
  ["git.example/acme", "https://git.example/acme/../rival/app", false],
  ["git.example/acme", "https://git.example/acme/..%2Frival/app", false],
  ["http://models.example:8000", "http://models.example:8000/v1", true],
])("the entry %s and the address %s: %s", (entry, url, listed) => {
  expect(isListed([entry], new URL(url))).toBe(listed);
});

test("a refused request passes once its Retry-After is over, and not before", () => {
  const limiter = new RateLimiter();
  const burst = Array.from({ length: 7 }, () => limiter.take("ana", 6, 0));
  expect(burst.map((reached) => reached?.retryAfterSeconds)).toEqual([...Array(6), 10]);
  expect(limiter.take("ben", 6, 0)).toBeUndefined();
  expect(limiter.take("ana", 6, 9000)).toMatchObject({ code: "rate_limited" });
  expect(limiter.take("ana", 6, 10_001)).toBeUndefined();
});

test("a sealed key opens only with its secret and its purpose", async () => {
  const sealed = await seal("secret", "ana", "made-up");
  expect(await seal("secret", "ana", "made-up")).not.toBe(sealed);
  const attempts = [
    unseal("secret", "ana", sealed),
    unseal("other", "ana", sealed),
    unseal("secret", "ben", sealed),
  ];
  expect(await Promise.all(attempts)).toEqual(["made-up", undefined, undefined]);
});

test("a teammate cannot have the server download a model", () => {
  const laptop = { JURY_HOST_URL: "http://host.invalid" };
  const team = { ...laptop, JURY_TEAM: "true" };
  expect(targetFor(laptop, "embedded:some/model").name).toBe("some/model");
  expect(targetFor(team, "embedded").provider).toBe("embedded");
  expect(() => targetFor(team, "embedded:some/model")).toThrow(/its operator chose/);
});

test("Workers AI is called through the gateway that the operator names", async () => {
  const options: unknown[] = [];
  const run = async (_model: string, _input: unknown, given: unknown) => {
    options.push(given);
    return { response: "Hello" };
  };
  await ask({ AI: { run }, JURY_AI_GATEWAY: "juries" }, "workers-ai:@cf/openai/gpt-oss-120b");
  expect(options).toMatchObject([{ gateway: { id: "juries" } }]);
});

test("a series puts each thing in its step, and keeps a short burst's depth", () => {
  const minute = (count: number): number => count * 60_000;
  const check = (from: number, to: number | null, cached = false) => ({
    createdAt: minute(from),
    endedAt: to === null ? null : minute(to),
    cached,
    failed: false,
  });
  const { points } = seriesOf(
    {
      cases: [{ createdAt: minute(98), updatedAt: minute(99), outcome: "verified", ms: 5 }],
      checks: [check(1, null), check(98.25, 98.5), check(98.25, 98.75), check(99.5, 99.5, true)],
      spend: [{ at: minute(100), tokens: 7, costUsd: 0.5 }],
    },
    "hour",
    minute(100.5),
  );
  expect(points[0]).toMatchObject({ at: minute(41), queueDepth: 1, checks: 0, checkLatency: null });
  expect(points.slice(-3)).toMatchObject([
    { casesFiled: 1, checks: 2, queueDepth: 3, checkLatency: { medianMs: 15_000, p95Ms: 30_000 } },
    { casesFiled: 0, outcomes: { verified: 1 }, cacheHits: 1, queueDepth: 1 },
    { at: minute(100), tokens: 7, costUsd: 0.5, queueDepth: 1 },
  ]);
});
