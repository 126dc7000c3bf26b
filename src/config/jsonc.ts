import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { PromptwireError } from "../model/errors.js";
import { positionAt, type Position } from "../model/positions.js";

/** A text with the name by which messages call it. */
export interface NamedText {
  name: string;
  text: string;
}

/** A fault at a place in a file of settings. */
export class SettingsError extends PromptwireError {
  constructor(
    readonly file: string,
    readonly position: Position,
    readonly fault: string,
  ) {
    super(`${file}:${position.line}:${position.column}: ${fault}`);
  }
}

export function errorAt({ name, text }: NamedText, offset: number, fault: string): PromptwireError {
  return new SettingsError(name, positionAt(text, offset), fault);
}

/** The syntax tree of JSON with comments and trailing commas; undefined if the text holds no value. */
export function parseJsonc(file: NamedText, remedy: string): Jsonc.Node | undefined {
  const { parseTree, printParseErrorCode } = library();
  const errors: Jsonc.ParseError[] = [];
  let tree: Jsonc.Node | undefined;
  try {
    tree = parseTree(file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? errorAt(file, 0, `the JSON is nested too deeply. ${remedy}`) : error;
  }
  const [error] = errors;
  if (!error) return tree;
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw errorAt(file, error.offset, `invalid JSON, ${cause}${hintAt(file.text, error)}. ${remedy}`);
}

export function valueOf(node: Jsonc.Node): unknown {
  return library().getNodeValue(node);
}

function hintAt(text: string, { offset, length }: Jsonc.ParseError): string {
  const token = text.slice(offset, offset + length);
  if (/^['\u2018\u2019\u201c\u201d]/.test(token)) return ' (strings take plain double quotes, ")';
  return token.includes("\\") ? " (write paths with forward slashes)" : "";
}

/** Loaded late, since most runs have no JSON with comments to read. */
function library(): typeof Jsonc {
  return createRequire(import.meta.url)("jsonc-parser") as typeof Jsonc;
}
