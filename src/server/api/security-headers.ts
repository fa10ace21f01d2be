import { createMiddleware } from "hono/factory";
import type { AppEnv } from "./routing.ts";

const FIXED_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
  // A share link's address is its secret.
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  "X-Robots-Tag": "noindex, nofollow",
};

function contentPolicy(url: URL): string {
  // Vite's reloading needs an inline script and a worker.
  const reloading = import.meta.env.MODE === "development" ? " 'unsafe-inline' blob:" : "";
  return [
    "default-src 'none'",
    `script-src 'self'${reloading}`,
    // The page's dialogs and toasts add style elements.
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    // Not every browser counts a socket as 'self'.
    `connect-src 'self' ${url.origin.replace(/^http/, "ws")}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export const securityHeaders = createMiddleware<AppEnv>(async (c, next) => {
  await next();
  if (c.res.webSocket) return;
  // The headers of a response that came from a binding cannot be changed.
  c.res = new Response(c.res.body, c.res);
  const { headers } = c.res;
  for (const [name, value] of Object.entries(FIXED_HEADERS)) headers.set(name, value);
  headers.set("Content-Security-Policy", contentPolicy(new URL(c.req.url)));
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
});
