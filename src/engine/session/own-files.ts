import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Settings } from "../../model/settings.js";
import type { Snapshot } from "../../model/snapshot.js";

const FINDINGS = /"(?:rule|check_name)": ?"[a-z]/;
const FINGERPRINT = /"fingerprint": ?"[0-9a-f]{16}(?:-\d+)?"/;
const MAP_PARTS = [/^\{\s*"version": ?1,/, /"routers": ?\[/, /"builders": ?\[/, /"gaps": ?\[/];

function isOwnOutput(text: string): boolean {
  if (!/^[[{]/.test(text)) return false;
  return (FINGERPRINT.test(text) && FINDINGS.test(text)) || MAP_PARTS.every((part) => part.test(text));
}

/** Keeps the lines, so that the rest of the manifest stays where it is. */
function withoutOwnKey(manifest: string): string {
  const tree = parseTree(manifest);
  const settings = tree && findNodeAtLocation(tree, ["promptwire"]);
  if (!settings) return manifest;
  const end = settings.offset + settings.length;
  const lineBreaks = manifest.slice(settings.offset, end).replace(/[^\n]/g, "");
  return `${manifest.slice(0, settings.offset)}{${lineBreaks}}${manifest.slice(end)}`;
}

/**
 * The tree as the analyser should see it. A configuration, a baseline or a saved report names dead prompts as a manifest
 * would, and must not bring them back to life.
 */
export function withoutOwnFiles(snapshot: Snapshot, { source }: Settings): Snapshot {
  return {
    ...snapshot,
    read(path) {
      const content = snapshot.read(path);
      if (!("text" in content)) return content;
      if (path === "package.json") return { text: withoutOwnKey(content.text) };
      const isOwn = path === source || /(?:^|\/)promptwire\.config\.json$/.test(path) || isOwnOutput(content.text);
      return isOwn ? { text: "{}" } : content;
    },
    // What a file gives depends on whether it is the configuration.
    contentKey: (path) => snapshot.contentKey(path) + (path === source ? " configuration" : ""),
  };
}
