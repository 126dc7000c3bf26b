import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Atlas } from "../../model/atlas.js";
import { packageRoot } from "../../package-root.js";
import { ACTIVE_CHARACTERS, unicodeEscape, visible } from "../visible.js";

/** The page's script and styles, as the build bundles them. */
export interface PageAssets {
  script: string;
  style: string;
}

export function readPageAssets(): PageAssets {
  // A browser hashes the text after it has changed CRLF to LF.
  const read = (name: string): string =>
    readFileSync(join(packageRoot, "dist/src/report/html", name), "utf8").replaceAll("\r\n", "\n");
  return { script: read("page.js"), style: read("page.css") };
}

/** One page that holds all it needs. Its policy lets it run its own script and nothing else, and fetch nothing. */
export function renderHtml(atlas: Atlas, { script, style }: PageAssets): string {
  const policy = [
    "default-src 'none'",
    `script-src '${hash(script)}'`,
    `style-src '${hash(style)}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const data = JSON.stringify(atlas)
    .replace(/[<>&]|#(?=#(vso)?\[)/gi, unicodeEscape)
    .replace(ACTIVE_CHARACTERS, unicodeEscape);
  const title = visible(atlas.name).replace(/[<>&#]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Prompt map of ${title}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. <code>promptwire map</code> prints the map as text.</noscript>
<script type="application/json" id="atlas">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hash(text: string): string {
  return `sha256-${createHash("sha256").update(text).digest("base64")}`;
}
