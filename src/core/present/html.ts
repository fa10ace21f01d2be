import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { CaseEvent } from "../record/event.ts";

/** The JSON in an export's `#case` element. */
export interface ExportedCase {
  format: 1;
  title: string;
  events: CaseEvent[];
}

/** The built viewer, which a server offers at /export/viewer.js and /export/viewer.css. */
export interface Viewer {
  script: string;
  style: string;
}

/** One file that opens offline. Its policy runs the viewer's script alone, and allows no request. */
export function exportHtml(exported: ExportedCase, viewer: Viewer): string {
  const script = inlineScript(viewer.script);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${btoa(String.fromCharCode(...sha256(utf8ToBytes(script))))}'`,
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const title = exported.title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · Code Jury</title>
<style>${viewer.style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This case needs JavaScript to be shown.</noscript>
<script id="case" type="application/json">${JSON.stringify(exported).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** An HTML parser ends a script at some tags and rewrites nulls and line ends, which spoils the hash. */
function inlineScript(script: string): string {
  return script
    .replaceAll(/<(?=\/?script|!--)/gi, "\\x3c")
    .replaceAll("\0", "\\x00")
    .replaceAll(/\r\n?/g, "\n");
}
