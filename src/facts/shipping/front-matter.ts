import { createRequire } from "node:module";
import type * as Yaml from "yaml";

/** A top-level field. Lines are the file's. */
export interface Field {
  line: number;
  /** Undefined for a list or a map. */
  text?: string;
}

export type FrontMatter =
  | { state: "absent" | "unclosed" }
  | { state: "malformed"; line: number; reason: string }
  | { state: "parsed"; fields: Record<string, Field> };

const OPENING = /^---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;

/** The lines of `freeFields` are not read, for a host that takes them as plain text. */
export function frontMatterOf(text: string, freeFields: readonly string[]): FrontMatter {
  if (!OPENING.test(text)) return { state: "absent" };
  const rest = text.replace(OPENING, "");
  const end = rest.search(CLOSING);
  if (end < 0) return { state: "unclosed" };
  const source = rest
    .slice(0, end)
    .replace(/^([\w-]+): .*/gm, (line, key: string) => (freeFields.includes(key) ? `${key}:` : line));

  const yaml = createRequire(import.meta.url)("yaml") as typeof Yaml;
  const lineAt = (offset: number): number => source.slice(0, offset).trimEnd().split("\n").length + 1;
  const { contents, errors } = yaml.parseDocument(source, { prettyErrors: false });
  if (errors[0]) return { state: "malformed", line: lineAt(errors[0].pos[0] + 1), reason: errors[0].message };
  const pairs = yaml.isMap(contents) ? contents.items : [];
  const fields = pairs.flatMap(({ key, value }): [string, Field][] => {
    if (!yaml.isScalar(key)) return [];
    const scalar = yaml.isScalar(value) ? (value.value === null ? "" : value.source) : undefined;
    return [[key.source, { line: lineAt(key.range[0] + 1), text: scalar }]];
  });
  return { state: "parsed", fields: Object.fromEntries(fields) };
}
