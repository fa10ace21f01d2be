import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Serves one repository at /calc.git over git's smart HTTP protocol, and at /private.git with a token. */
export async function serveRepository(folder: string): Promise<{ origin: string } & Disposable> {
  const server = createServer((request, response) => {
    const [, name, route] = (request.url ?? "").split("/");
    const isSignedIn = request.headers.authorization === `Basic ${btoa("me:right-token")}`;
    if (name === "private.git" && !isSignedIn) return void response.writeHead(401).end();
    if (name === "page") return void response.end("<!doctype html>");
    if (!["calc.git", "private.git"].includes(name ?? ""))
      return void response.writeHead(404).end();

    const advertises = route === "info";
    const kind = advertises ? "advertisement" : "result";
    response.setHeader("content-type", `application/x-git-upload-pack-${kind}`);
    if (advertises) response.write("001e# service=git-upload-pack\n0000");
    const git = spawn("git", [
      "-c",
      "uploadpack.allowReachableSHA1InWant=true",
      "upload-pack",
      "--stateless-rpc",
      ...(advertises ? ["--advertise-refs"] : []),
      folder,
    ]);
    if (!advertises) request.pipe(git.stdin);
    git.stdout.pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
