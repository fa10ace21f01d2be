import { Readable } from "node:stream";
import { Hono } from "hono";
import { request } from "undici";
import { RELAYED, type Relayed, UNREACHED } from "../config/outside.ts";
import { networkSettings, whyUnreached } from "./network.ts";

const OF_ONE_HOP = /^(connection|keep-alive|transfer-encoding|content-length|x-jury-.*)$/;

/** Makes the Worker's requests to other computers. Whoever mounts it must check the host's secret. */
export function relayHost(): Hono {
  const through = networkSettings().httpsProxy ? " (a proxy is set)" : "";
  return new Hono().post("/", async ({ req }) => {
    const { url, method, headers } = JSON.parse(
      decodeURIComponent(req.header(RELAYED) ?? ""),
    ) as Relayed;
    const body = Buffer.from(await req.arrayBuffer());
    try {
      // The Worker keeps its own time limits, and hangs up when they pass.
      const patient = { headersTimeout: 0, bodyTimeout: 0, signal: req.raw.signal };
      const answer = await request(url, {
        method,
        headers,
        body: body.length > 0 ? body : null,
        ...patient,
      });
      const passed = Object.entries(answer.headers)
        .filter(([name]) => !OF_ONE_HOP.test(name))
        .map(([name, value]): [string, string] => [name, String(value)]);
      const hasBody = ![204, 205, 304].includes(answer.statusCode);
      const stream = hasBody ? (Readable.toWeb(answer.body) as ReadableStream) : null;
      return new Response(stream, { status: answer.statusCode, headers: passed });
    } catch (error) {
      const cause = encodeURIComponent(whyUnreached(error) + through);
      return new Response(null, { status: 502, headers: { [UNREACHED]: cause } });
    }
  });
}
