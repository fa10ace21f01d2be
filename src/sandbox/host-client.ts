import { type Answer, unwrap } from "./answer.ts";
import type { HostBackend } from "./contract.ts";

/** The sandbox that the Node host serves on a laptop. */
export function hostBackend(hostUrl: string, secret: string): HostBackend {
  // Each owner's Sandbox object has one client, and the host takes clients in turn.
  const client = crypto.randomUUID();

  function call<T>(path: string, init: RequestInit): Promise<T> {
    return unwrap(async () => {
      const headers = { authorization: `Bearer ${secret}`, "x-jury-client": client };
      const response = await fetch(`${hostUrl}/sandbox${path}`, { ...init, headers });
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      return (await response.json()) as Answer<T>;
    });
  }

  return {
    run: (command, signal) =>
      call("/run", { method: "POST", body: JSON.stringify(command), signal }),
    missingLayers: (ids) => call("/missing-layers", { method: "POST", body: JSON.stringify(ids) }),
    addLayer(id, archive) {
      // Node's fetch sends a stream only with `duplex`, which the Worker's types lack.
      const streamed = { method: "PUT", body: archive, duplex: "half" };
      return call(`/layers/${encodeURIComponent(id)}`, streamed);
    },
    removeLayers: (ids) => call("/remove-layers", { method: "POST", body: JSON.stringify(ids) }),
    status: () => call("/status", { method: "GET" }),
  };
}
