import type { ProjectEnv } from "../../src/projects/store.ts";

/** As much of R2 as projects use, for tests that run in Node. */
export function memoryBucket(): ProjectEnv & { objects: Map<string, Uint8Array<ArrayBuffer>> } {
  const objects = new Map<string, Uint8Array<ArrayBuffer>>();
  const get = async (key: string) => (objects.has(key) ? new Response(objects.get(key)) : null);
  const bucket = {
    get,
    head: get,
    put: async (key: string, body: BodyInit) => objects.set(key, await new Response(body).bytes()),
    delete: async (keys: string[]) => keys.map((key) => objects.delete(key)),
    list: async ({ prefix }: { prefix: string }) => ({
      objects: [...objects.keys()].filter((key) => key.startsWith(prefix)).map((key) => ({ key })),
    }),
  };
  return { R2_ARTIFACTS: bucket as unknown as R2Bucket, objects };
}
