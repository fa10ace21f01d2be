import { statfs } from "node:fs/promises";
import { Hono } from "hono";

/** Tells the Worker how much room its storage has, which workerd's own errors do not. */
export function diskHost(dataFolder: string): Hono {
  return new Hono().get("/", async (c) => {
    const { bavail, bsize } = await statfs(dataFolder);
    return c.json({ freeBytes: bavail * bsize });
  });
}
