import { createRequire } from "node:module";
import type { TemplateSyntax } from "../knowledge/template-engines.js";
import type { TemplateFaultKind } from "../model/text-facts.js";
import type { Call, Node, Path, Program } from "./handlebars-tree.js";

/** A stretch of a template, by its offset and its characters. */
export interface Written {
  index: number;
  text: string;
}

export interface Misreading extends Written {
  fault: TemplateFaultKind;
}

/** A slot, or with no name an escape that stands for `value`. */
export interface Tag extends Written {
  name?: string;
  value?: string;
}

const SPLIT_BRACES = /\{ +\{ *[A-Za-z_][\w.]* *\} +\}/g;
const SECTION = /\{\{!--[^]*?--\}\}|(?<!\\)\{\{~?\s*(?:[#^][>*]?|(\/))\s*([\w@.-]+)[^{}]*\}\}/g;
const JINJA_BLOCK = /\{#[^]*?#\}|\{%-?\s*(end)?(if|for|macro|block|filter|call)\b[^]*?%\}/g;
const KEPT_PROGRAMS = 200;
const programs = new Map<string, Program | Misreading>();

function written({ 0: text, index }: RegExpExecArray): Written {
  return { index, text };
}

/** The tag that opens a block and has no partner, or the one that closes none. */
function unpairedBlock(text: string, tags: RegExp): Misreading | undefined {
  const open: RegExpExecArray[] = [];
  for (const tag of text.matchAll(tags)) {
    const [, closes, name] = tag;
    if (name === undefined) continue;
    if (!closes) open.push(tag);
    else if (open.at(-1)?.[2] === name) open.pop();
    else if (open.length === 0) return { ...written(tag), fault: "unopened-block" };
    else break;
  }
  return open.length > 0 ? { ...written(open.at(-1)!), fault: "unclosed-block" } : undefined;
}

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

function refusal(text: string, error: unknown): Misreading {
  const { lineNumber, message } = error as { lineNumber?: number; message: string };
  const line = lineNumber ?? Number(/line (\d+)/.exec(message)?.[1] ?? 1);
  const start = lineStartsOf(text)[line - 1] ?? 0;
  const index = Math.max(start, text.indexOf("{{", start));
  return { index, text: /^.{0,60}?(?:\}\}|$)/m.exec(text.slice(index, index + 60))?.[0] ?? "", fault: "bad-tag" };
}

/** The syntax tree of a Handlebars or Mustache template, or what Handlebars refuses in it. */
export function parseHandlebars(text: string): Program | Misreading {
  let parsed = programs.get(text);
  if (parsed) return parsed;
  try {
    parsed = (createRequire(import.meta.url)("@handlebars/parser") as { parse(text: string): Program }).parse(text);
  } catch (error) {
    parsed = unpairedBlock(text, SECTION) ?? refusal(text, error);
  }
  if (programs.size >= KEPT_PROGRAMS) programs.clear();
  programs.set(text, parsed);
  return parsed;
}

/** The slots and escapes of a template in single braces. A lone brace is a tag with neither name nor value. */
export function braceTags(text: string, syntax: TemplateSyntax): Tag[] {
  const pattern = syntax === "f-string" ? /\{\{|\}\}|\{([^}]*)\}|[{}]/g : /\{(\w+)\}/g;
  return Array.from(text.matchAll(pattern), (match) => ({
    ...written(match),
    name: match[1],
    value: match[1] === undefined && match[0].length === 2 ? match[0][0] : undefined,
  }));
}

/** The plain `{{ name }}` slots of a Jinja template that stand outside all blocks, if it names nothing of its own. */
export function jinjaTags(text: string): Tag[] {
  if (/\{%-?\s*(?:set|import|from|extends|raw|verbatim)\b/.test(text)) return [];
  let depth = 0;
  return [
    ...text.matchAll(
      new RegExp(`${JINJA_BLOCK.source}|\\{\\{-?\\s*([A-Za-z_][\\w.]*)\\s*(\\|\\s*safe\\s*)?-?\\}\\}`, "g"),
    ),
  ].flatMap((match) => {
    const [, closes, block, name] = match;
    if (block) depth += closes ? -1 : 1;
    return name !== undefined && depth === 0 ? [{ ...written(match), name }] : [];
  });
}

function misreadBraces(text: string): Misreading[] {
  const bad = braceTags(text, "f-string").find(({ name, value }) => !value && /^\s*$|["':,{\n]/.test(name ?? ""));
  return bad ? [{ index: bad.index, text: bad.text.split("\n")[0]!, fault: "unescaped-brace" }] : [];
}

/** `{{ color: "red" }}` parses, as a call of a helper that cannot exist. */
function objectLiteralIn({ body }: Program): Node | undefined {
  for (const node of body as Partial<Call>[]) {
    const [first] = (node.params ?? []) as Partial<Path>[];
    if (first && (String(node.path?.original).endsWith(":") || first.original === ":")) return node as Call;
    const inner = [node.program, node.inverse].map((block) => block && objectLiteralIn(block)).find(Boolean);
    if (inner) return inner;
  }
  return undefined;
}

function refused(text: string, syntax: TemplateSyntax): Misreading | undefined {
  if (syntax === "jinja") return /\{%-?\s*(?:raw|verbatim)/.test(text) ? undefined : unpairedBlock(text, JINJA_BLOCK);
  // Mustache takes any name, and can change its delimiters.
  if (syntax === "mustache") return text.includes("{{=") ? undefined : unpairedBlock(text, SECTION);
  const parsed = parseHandlebars(text);
  if ("fault" in parsed) return parsed;
  const literal = objectLiteralIn(parsed);
  const index = literal && lineStartsOf(text)[literal.loc.start.line - 1]! + literal.loc.start.column;
  return index === undefined
    ? undefined
    : { index, text: text.slice(index, text.indexOf("}}", index) + 2), fault: "bad-tag" };
}

/** What an engine refuses in a template, or reads otherwise than it is meant. */
export function misreadingsOf(text: string, syntax: TemplateSyntax): Misreading[] {
  if (syntax === "braces") return [];
  if (syntax === "f-string") return misreadBraces(text);
  const split = Array.from(text.matchAll(SPLIT_BRACES), (match): Misreading => ({
    ...written(match),
    fault: "split-braces",
  }));
  const fault = refused(text, syntax);
  return fault ? [...split, fault] : split;
}
