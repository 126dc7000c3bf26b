import { existsSync } from "node:fs";
import { readNamedFile } from "../../config/files.js";
import { PromptwireError } from "../../model/errors.js";
import type { Trace } from "./fingerprint.js";
import { compareText } from "./order.js";

const VERSION = 1;
const HASH = /^[0-9a-f]{16}$/;

/** With `mayBeNew`, a file that is not there yet, or is empty, holds no findings. */
export function readBaseline(file: string, mayBeNew: boolean): Trace[] {
  if (!existsSync(file)) {
    if (mayBeNew) return [];
    throw new PromptwireError(`The baseline ${file} does not exist. Create it with --update-baseline.`);
  }
  const { text } = readNamedFile(file, "the baseline");
  return mayBeNew && text === "" ? [] : parseBaseline(text, file);
}

export function parseBaseline(text: string, file: string): Trace[] {
  const damaged = (fault: string): PromptwireError =>
    new PromptwireError(
      `The baseline ${file} is damaged: ${fault}. Restore it from git, or delete it and run with --update-baseline.`,
    );
  let data: { version?: unknown; findings?: unknown } | null;
  try {
    data = JSON.parse(text) as typeof data;
  } catch {
    if (!/^<{7} /m.test(text)) throw damaged("it is not JSON");
    throw new PromptwireError(
      `The baseline ${file} has conflict markers. Delete them and keep the lines of both sides.`,
    );
  }
  if (typeof data?.version === "number" && data.version > VERSION) {
    throw new PromptwireError(
      `The baseline ${file} has version ${data.version}, which is newer than this promptwire reads. Upgrade promptwire.`,
    );
  }
  if (data?.version !== VERSION) throw damaged('it has no known "version"');
  if (!Array.isArray(data.findings)) throw damaged('it has no list of "findings"');
  // A report of `--format json` has a version and findings too, and must not be overwritten as a baseline.
  if (Object.keys(data).length > 2) throw damaged('it has more than "version" and "findings"');

  return (data.findings as (Record<string, unknown> | null)[]).flatMap((entry, index): Trace[] => {
    if (entry === null) return [];
    const { path, rule, fingerprint, anchor } = entry;
    if (typeof path !== "string" || typeof rule !== "string" || !isHash(fingerprint)) {
      throw damaged(`finding ${index + 1} lacks a path, a rule or a fingerprint`);
    }
    if (anchor !== undefined && !isHash(anchor)) throw damaged(`finding ${index + 1} has a bad anchor`);
    return [{ path, rule, identity: fingerprint, anchor }];
  });
}

function isHash(value: unknown): value is string {
  return typeof value === "string" && HASH.test(value);
}

/** One sorted line for each finding. The closing `null` lets every line end in a comma, so none depends on the next. */
export function formatBaseline(traces: readonly Trace[]): string {
  const lines = traces.map(({ path, rule, identity, anchor }) => {
    return `    ${JSON.stringify({ path, rule, fingerprint: identity, anchor })},\n`;
  });
  return `{\n  "version": ${VERSION},\n  "findings": [\n${lines.sort(compareText).join("")}    null\n  ]\n}\n`;
}
