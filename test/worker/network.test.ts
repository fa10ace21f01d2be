import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, MAIN, start } from "../support/command.ts";
import { startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";

async function listening(server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A company's network: its names resolve only at its proxy, and its own certificate signs them. */
async function company(plainUrl: string) {
  const folder = folderWith();
  const making =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=company -addext subjectAltName=DNS:*.company.invalid,IP:127.0.0.1";
  execFileSync("openssl", making.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name)));
  const splice = (socket, port) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
  const tlsPort = await listening(
    createTlsServer({ key, cert }, (socket) => splice(socket, new URL(plainUrl).port)),
  );
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, tlsPort);
  });
  const address = `127.0.0.1:${await listening(proxy)}`;
  const env = {
    HTTPS_PROXY: address,
    https_proxy: "",
    NO_PROXY: "",
    no_proxy: "",
    SSL_CERT_FILE: join(folder, "cert"),
  };
  return { env, tunnels, tlsPort };
}

test("providers, git URLs and the model download use the proxy and the company's certificate", async () => {
  const model = await startScriptedModel({});
  onTestFinished(() => model.close());
  const { env, tunnels, tlsPort } = await company(model.url);
  const server = await startServer({ env });
  onTestFinished(() => server.close());
  const tried = (baseUrl) =>
    server.json("/api/settings/test", {
      model: "compatible:any",
      providers: { compatible: { baseUrl } },
    });

  expect(await tried("https://models.company.invalid/v1")).toMatchObject({ ok: true });
  expect(await tried(`https://127.0.0.1:${tlsPort}/v1`)).toMatchObject({ ok: true });
  expect((await tried("https://unsigned.invalid/v1")).fault.remedy).toContain(
    "NODE_EXTRA_CA_CERTS",
  );
  const cloned = await server.post("/api/projects", { gitUrl: "https://git.company.invalid/a/b" });
  expect((await cloned.json()).error.code).toBe("git_not_found");

  const hub = { HF_ENDPOINT: "https://hub.company.invalid", JURY_CACHE_DIR: folderWith() };
  const downloading = [
    process.execPath,
    MAIN,
    "models",
    "download",
    "--model",
    "embedded:a/b/c.gguf",
  ];
  const { stderr } = await start(downloading, { cwd: folderWith(), env: { ...env, ...hub } });
  expect(stderr).toContain("HTTP 404");
  expect([...new Set(tunnels)]).toEqual(
    ["models.company", "unsigned", "git.company", "hub.company"].map(
      (name) => `${name}.invalid:443`,
    ),
  );
});
