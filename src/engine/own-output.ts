import type { Snapshot } from "../model/snapshot.js";

const FINDINGS = /"(?:rule|check_name)": ?"[a-z]/;
const FINGERPRINT = /"fingerprint": ?"[0-9a-f]{16}(?:-\d+)?"/;
const MAP_PARTS = [/^\{\s*"version": ?1,/, /"routers": ?\[/, /"builders": ?\[/, /"gaps": ?\[/];

function isOwnOutput(text: string): boolean {
  if (!/^[[{]/.test(text)) return false;
  return (FINGERPRINT.test(text) && FINDINGS.test(text)) || MAP_PARTS.every((part) => part.test(text));
}

/** A baseline or a saved report names dead prompts as a manifest would, and must not bring them back to life. */
export function withoutOwnOutput(snapshot: Snapshot): Snapshot {
  return {
    ...snapshot,
    read(path) {
      const content = snapshot.read(path);
      return "text" in content && isOwnOutput(content.text) ? { text: "{}" } : content;
    },
  };
}
