import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { readNamedFile, readRepositoryFile } from "../../config/files.js";
import { PromptwireError } from "../../model/errors.js";
import type { CheckOptions } from "../commands/options.js";
import { pathInside } from "../session/scope.js";
import type { Tree } from "../session/session.js";
import type { Trace } from "./fingerprint.js";
import { compareText } from "./order.js";

const VERSION = 1;
const HASH = /^[0-9a-f]{16}$/;

export interface Baseline {
  /** Where an update is written. */
  file?: string;
  recorded: Trace[];
}

/** The baseline that the options name, or else the tree's configuration. */
export function openBaseline(options: CheckOptions, root: string, { snapshot, settings }: Tree): Baseline {
  const { baseline, updateBaseline = false } = options;
  if (baseline) return { file: baseline, recorded: readBaseline(baseline, updateBaseline) };
  const path = baseline === false ? undefined : settings.baseline;
  if (path === undefined) {
    if (updateBaseline) throw new PromptwireError("--update-baseline needs a file to write. Add --baseline FILE.");
    return { recorded: [] };
  }
  // Like the configuration that names it, it comes from the commit or the index that is analysed.
  if (!updateBaseline && snapshot.has(path)) {
    return { recorded: parseBaseline(readRepositoryFile(snapshot, root, path, "the baseline").text, path) };
  }
  const file = join(root, path);
  if (pathInside(root, file) === undefined || lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new PromptwireError(`The baseline ${path} is not a plain file of the repository. Name it with --baseline.`);
  }
  return { file, recorded: readBaseline(file, updateBaseline) };
}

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
