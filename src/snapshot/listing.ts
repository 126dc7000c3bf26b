import { PromptwireError } from "../model/errors.js";

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** A path that git tracks, in the index or in a commit. */
export interface Tracked {
  path: string;
  mode: string;
  id: string;
  unmerged: boolean;
  /** A sparse checkout leaves it off the disk. */
  sparse: boolean;
}

const INDEX_RECORD = /^([A-Za-z]) (\d{6}) ([0-9a-f]{40,64}) ([0-3])\t/;
const TREE_RECORD = /^(\d{6}) (?:blob|commit) ([0-9a-f]{40,64})\t/;

/** Reads `git ls-files -z -t --stage`, with or without `--others`. */
export function parseIndex(output: string): { tracked: Tracked[]; untracked: string[] } {
  const tracked: Tracked[] = [];
  const untracked: string[] = [];
  for (const record of records(output)) {
    if (record.startsWith("? ")) {
      untracked.push(record.slice(2));
      continue;
    }
    const [head, tag, mode = "", id = "", stage] = INDEX_RECORD.exec(record) ?? unexpected(record);
    tracked.push({ path: record.slice(head.length), mode, id, unmerged: stage !== "0", sparse: tag === "S" });
  }
  return {
    tracked: tracked.filter(({ path }) => isInsideRoot(path)),
    untracked: untracked.filter((path) => isInsideRoot(path.replace(/\/$/, ""))),
  };
}

/** Reads `git ls-tree -r -z`. */
export function parseTree(output: string): Tracked[] {
  return records(output)
    .map((record) => {
      const [head, mode = "", id = ""] = TREE_RECORD.exec(record) ?? unexpected(record);
      return { path: record.slice(head.length), mode, id, unmerged: false, sparse: false };
    })
    .filter(({ path }) => isInsideRoot(path));
}

/** Reads `git cat-file --batch-check`: the size of each blob that is there, in the order asked. */
export function parseSizes(output: string): Map<string, number> {
  const found = output.matchAll(/^([0-9a-f]{40,64}) blob (\d{1,15})$/gm);
  return new Map(Array.from(found, ([, id = "", size]) => [id, Number(size)]));
}

export function records(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** Whether this is a plain relative path. A damaged tree object can name `..`, and a caller can ask for anything. */
export function isInsideRoot(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)|\0/.test(path);
}

function unexpected(record: string): never {
  throw new PromptwireError(
    `git listed a file in a form that is not understood: ${JSON.stringify(record.slice(0, 100))}. ` +
      "Check that the `git` on PATH is git itself and not a wrapper that prints.",
  );
}
