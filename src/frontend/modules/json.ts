import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";

export type JsonObject = Record<string, unknown>;

export function asObject(value: unknown): JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

/** The strings of a JSON value, at any depth. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > 20) return [];
  return Object.values(value).flatMap((item) => stringsIn(item, depth + 1));
}

/** Comments and trailing commas are allowed. Anything but an object gives an empty one. */
export function parseObject(text: string): JsonObject {
  try {
    return asObject(JSON.parse(text));
  } catch {
    try {
      return asObject((createRequire(import.meta.url)("jsonc-parser") as typeof Jsonc).parse(text));
    } catch {
      return {};
    }
  }
}
