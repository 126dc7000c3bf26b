import { accessSync, constants } from "node:fs";
import { dirname, join } from "node:path";
import { PromptwireError } from "../../model/errors.js";
import type { Edit, Fix } from "../../model/fix.js";
import { indexBy } from "../../model/groups.js";
import { touches } from "../../model/positions.js";
import type { FileChange, Finding } from "../../model/results.js";
import type { Snapshot } from "../../model/snapshot.js";
import { decode } from "../../snapshot/decode.js";
import { Disk } from "../../snapshot/disk.js";
import { rewritten } from "../../snapshot/rewrite.js";
import { writeAtomically } from "../storage/atomic-write.js";

/** The first safe fix of each finding, less those that touch an earlier one. */
export function safeFixes(findings: readonly Finding[]): Fix[] {
  const taken: Edit[] = [];
  const clashes = (edit: Edit): boolean =>
    taken.some(
      (other) => other.path === edit.path && (touches(other, edit) || touches(edit, other)) && !adjoin(edit, other),
    );
  return findings.flatMap(({ fixes }) => {
    const fix = fixes?.find(({ safe }) => safe);
    if (!fix || fix.edits.some(clashes)) return [];
    taken.push(...fix.edits);
    return [fix];
  });
}

/** Deleted lines that follow one another do not get in each other's way. */
function adjoin(a: Edit, b: Edit): boolean {
  const areLines = [a, b].every(
    ({ line, column, endLine, endColumn }) => column === 1 && endColumn === 1 && endLine > line,
  );
  return areLines && (a.endLine === b.line || b.endLine === a.line);
}

/** Files with fixes applied in memory, until all are written at once. */
export class Mending {
  readonly #files = new Map<string, { original: Buffer; bytes: Buffer }>();
  readonly #disk: Disk;

  constructor(private readonly root: string) {
    this.#disk = new Disk(root);
  }

  /** Applies those of the fixes whose files can be rewritten faithfully, and gives how many those are. */
  apply(fixes: readonly Fix[], analysed: Snapshot): number {
    const results = new Map<string, Buffer>();
    for (const [path, edits] of indexBy(
      fixes.flatMap((fix) => fix.edits),
      ({ path }) => path,
    )) {
      const bytes = this.#bytesOf(path, analysed);
      const result = bytes && rewritten(bytes, path, edits);
      if (result) results.set(path, result);
      else {
        const others = fixes.filter((fix) => fix.edits.every((edit) => edit.path !== path));
        return this.apply(others, analysed);
      }
    }
    for (const [path, bytes] of results) {
      this.#files.set(path, { original: this.#files.get(path)?.original ?? this.#bytesOf(path, analysed)!, bytes });
    }
    return fixes.length;
  }

  changes(): FileChange[] {
    return [...this.#files].map(([path, { original, bytes }]) => ({
      path,
      before: textOf(original, path),
      after: textOf(bytes, path),
    }));
  }

  /** Writes no file unless all can be written, and none has changed since it was read. */
  write(): void {
    for (const [path, { original }] of this.#files) {
      const now = this.#disk.bytes(path);
      if (typeof now === "string" || !now.equals(original)) {
        throw new PromptwireError(`${path} changed while it was analysed, so nothing was fixed. Run --fix again.`);
      }
      try {
        for (const place of [path, dirname(path)]) accessSync(join(this.root, place), constants.W_OK);
      } catch {
        throw new PromptwireError(
          `Cannot write ${path}, so nothing was fixed. Check its permissions and its folder's.`,
        );
      }
    }
    for (const [path, { bytes }] of this.#files) writeAtomically(join(this.root, path), bytes);
  }

  /** Only a listed file that is no link, and is still as it was analysed. */
  #bytesOf(path: string, analysed: Snapshot): Buffer | undefined {
    const content = analysed.read(path);
    if (!("text" in content)) return undefined;
    const bytes = this.#files.get(path)?.bytes ?? this.#disk.bytes(path);
    return typeof bytes !== "string" && textOf(bytes, path) === content.text ? bytes : undefined;
  }
}

function textOf(bytes: Buffer, path: string): string {
  const content = decode(bytes, path);
  return "text" in content ? content.text : "";
}
