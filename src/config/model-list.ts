import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PromptwireError } from "../model/errors.js";
import { packageRoot } from "../package-root.js";
import { redact } from "../prose/secrets.js";
import { parseJsonc, valueOf, type NamedText } from "./jsonc.js";

const ACCEPTED =
  "A model list has one id a line, or is a JSON array of ids, a /v1/models reply or models.dev's api.json.";

/** Punctuation that marks a table, markup or source code. No known id has it. */
const FOREIGN_PUNCTUATION = /[<>{}"'`,;|=\u2018-\u201d\p{Cc}]|^[-*[]|:$|: /u;
const MAX_ID_LENGTH = 300;

let builtIn: readonly string[] | undefined;

export function builtInModelIds(): string[] {
  builtIn ??= readFileSync(join(packageRoot, "data", "model-ids.txt"), "utf8")
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#"));
  return [...builtIn];
}

/** The distinct ids of a list in any accepted form, in their order. */
export function parseModelList(file: NamedText): string[] {
  const lines = file.text.split("\n").map((line) => withoutComment(line).trim());
  const isJson = /^(?:[[{]|\/\*)/.test(lines.find(Boolean) ?? "");
  const ids = (isJson ? idsInJson(file) : idsOnLines(file.name, lines)).map((id) => id.trim()).filter(Boolean);
  if (ids.length === 0) throw new PromptwireError(`${file.name} holds no model ids. ${ACCEPTED}`);
  return [...new Set(ids)];
}

function withoutComment(line: string): string {
  const start = line.search(/(?:^|\s)(?:#|\/\/)/);
  return start < 0 ? line : line.slice(0, start);
}

function idsOnLines(name: string, lines: string[]): string[] {
  const at = lines.findIndex((line) => line !== "" && !looksLikeId(line));
  if (at < 0) return lines;
  const shown = JSON.stringify(redact((lines[at] ?? "").slice(0, 1000)).slice(0, 60));
  throw new PromptwireError(`${name}:${at + 1}: ${shown} is not a model id. ${ACCEPTED}`);
}

function looksLikeId(line: string): boolean {
  if (line.length > MAX_ID_LENGTH || FOREIGN_PUNCTUATION.test(line) || !/[\p{L}\p{N}]/u.test(line)) return false;
  // Some gateways have a space in the owner's name, as in "Acme 2/chat-70b".
  return /^(?:[^\s/]+ (?=[^\s/]+\/))?\S+$/.test(line);
}

function idsInJson(file: NamedText): string[] {
  const value = parseJson(file);
  const entries = Array.isArray(value) ? value : isRecord(value) ? entriesOfObject(value) : undefined;
  if (!entries) throw new PromptwireError(`${file.name} is JSON of an unknown form. ${ACCEPTED}`);
  return entries.map((entry: unknown, index) => {
    const id = isRecord(entry) ? entry.id : entry;
    if (typeof id === "string" && id.length <= MAX_ID_LENGTH) return id;
    throw new PromptwireError(`${file.name}: entry ${index + 1} is not an id or an object with an "id". ${ACCEPTED}`);
  });
}

/** The models of a `/v1/models` reply, or those of every provider in models.dev's `api.json`. */
function entriesOfObject(value: Record<string, unknown>): unknown[] | undefined {
  if (Array.isArray(value.data)) return value.data as unknown[];
  const catalogues = Object.values(value).flatMap((provider) =>
    isRecord(provider) && isRecord(provider.models) ? [provider.models] : [],
  );
  if (catalogues.length === 0) return undefined;
  return catalogues.flatMap((models) =>
    Object.entries(models).map(([key, model]) => (isRecord(model) && "id" in model ? model.id : key)),
  );
}

function parseJson(file: NamedText): unknown {
  try {
    return JSON.parse(file.text);
  } catch {
    // The slower parser allows comments and says where a fault is.
    const tree = parseJsonc({ ...file, text: file.text.replace(/^[ \t]*#.*$/gm, "") }, ACCEPTED);
    return tree && valueOf(tree);
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
