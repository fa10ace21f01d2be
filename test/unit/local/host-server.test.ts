import { Hono } from "hono";
import { expect, it, onTestFinished } from "vitest";
import { startHostServer } from "../../../src/local/host-server.ts";

it("answers only a caller that has this start's secret", async () => {
  const host = await startHostServer({ "/model": new Hono().get("/status", (c) => c.text("up")) });
  onTestFinished(() => host.close());
  const ask = (headers: Record<string, string>) => fetch(`${host.url}/model/status`, { headers });

  expect((await ask({})).status).toBe(401);
  expect((await ask({ authorization: "Bearer wrong" })).status).toBe(401);
  expect(await (await ask({ authorization: `Bearer ${host.secret}` })).text()).toBe("up");
});
