import type { Node } from "jsonc-parser";
import type { PromptwireError } from "../model/errors.js";
import type { Settings, Severity, Suppression } from "../model/settings.js";
import { nearestNames } from "../prose/nearest.js";
import { errorAt, positionAt, type NamedText } from "./jsonc.js";

export const CONFIG_KEYS = ["prompts", "entries", "ignore", "rules", "models", "expect", "upstreamNames", "suppress"];
const SUPPRESSION_KEYS = ["rule", "path", "reason"];
const LEVELS: readonly (Severity | "off")[] = ["error", "warning", "note", "off"];

/** A configuration as written: its model lists are still file names. */
export interface Config extends Omit<Settings, "source" | "modelIds" | "requests" | "maxTokens"> {
  models: string[];
}

interface Field {
  key: Node;
  value: Node;
}

/** Checks a configuration's syntax tree, so that each complaint has a line and a column. */
export class ConfigReader {
  constructor(
    private readonly file: NamedText,
    private readonly ruleIds: readonly string[],
  ) {}

  read(root: Node): Config {
    const fields = this.knownFields(root, "the configuration", CONFIG_KEYS, ["$schema"]);
    const schema = fields.get("$schema");
    if (schema) this.text(schema.value, '"$schema"');

    const list = <T>(key: string, read: (item: Node, what: string) => T): T[] => {
      const value = fields.get(key)?.value;
      if (value && value.type !== "array") throw this.error(value, `"${key}" must be a list. Put it in [brackets].`);
      return (value?.children ?? []).map((item) => read(item, `each entry of "${key}"`));
    };
    const table = <T>(key: string, read: (field: Field) => [string, T]): Record<string, T> => {
      const value = fields.get(key)?.value;
      return value ? Object.fromEntries([...this.fields(value, `"${key}"`).values()].map(read)) : {};
    };
    const globs = (key: string): string[] => list(key, (item, what) => this.path(item, what));

    return {
      prompts: globs("prompts"),
      entries: globs("entries"),
      ignore: globs("ignore"),
      rules: table("rules", ({ key, value }) => [this.rule(key), this.level(value)]),
      models: list("models", (item, what) => this.text(item, what).replaceAll("\\", "/")),
      expect: table("expect", ({ key, value }) => [
        this.text(key, "a model id"),
        this.path(value, "an expected prompt"),
      ]),
      upstreamNames: list("upstreamNames", (item, what) => this.text(item, what)),
      suppress: list("suppress", (item) => this.suppression(item)),
    };
  }

  private suppression(node: Node): Suppression {
    const fields = this.knownFields(node, "a suppression", SUPPRESSION_KEYS);
    const required = (key: string, meaning: string): Node => {
      const value = fields.get(key)?.value;
      if (!value) throw this.error(node, `a suppression needs a "${key}". Add one that says ${meaning}.`);
      return value;
    };
    return {
      rule: this.rule(required("rule", "which rule to silence")),
      path: this.path(required("path", "which files it covers"), "a suppression's path"),
      reason: this.text(required("reason", "why the finding is acceptable"), "a suppression's reason"),
      ...positionAt(this.file.text, node.offset),
    };
  }

  private rule(node: Node): string {
    const id = this.text(node, "a rule's name");
    if (this.ruleIds.includes(id)) return id;
    const remedy = suggestion(id, this.ruleIds) ?? "`promptwire rules` lists the rules; a custom one needs --plugin.";
    throw this.error(node, `unknown rule ${JSON.stringify(id)}. ${remedy}`);
  }

  private level(node: Node): Severity | "off" {
    const level = LEVELS.find((name) => name === node.value);
    if (level) return level;
    const hint = typeof node.value === "string" ? suggestion(node.value, LEVELS) : undefined;
    throw this.error(node, `a rule's level must be "error", "warning", "note" or "off".${hint ? ` ${hint}` : ""}`);
  }

  /** A path or glob from the root, however it was typed. A backslash before a bracket stays an escape. */
  private path(node: Node, what: string): string {
    const typed = this.text(node, what).replace(/\\(?![[\](){}])/g, "/");
    if (/^(?:\.\.(?:\/|$)|[A-Za-z]:\/)/.test(typed)) {
      throw this.error(node, `${what} must lie in the repository. Write it relative to the repository's root.`);
    }
    return typed.replace(/\/$/, "/**").replace(/^(?:\.?\/)+/, "");
  }

  private text(node: Node, what: string): string {
    const text = typeof node.value === "string" ? node.value.trim() : "";
    if (text === "") throw this.error(node, `${what} must be a string that is not empty.`);
    return text;
  }

  private knownFields(node: Node, what: string, known: string[], tolerated: string[] = []): Map<string, Field> {
    const fields = this.fields(node, what);
    for (const [name, { key }] of fields) {
      if (known.includes(name) || tolerated.includes(name)) continue;
      const remedy = suggestion(name, known) ?? `The keys are ${known.join(", ")}.`;
      throw this.error(key, `unknown key ${JSON.stringify(name)} in ${what}. ${remedy}`);
    }
    return fields;
  }

  private fields(node: Node, what: string): Map<string, Field> {
    if (node.type !== "object") throw this.error(node, `${what} must be an object in {braces}.`);
    const fields = new Map<string, Field>();
    for (const [key, value] of (node.children ?? []).map((property) => property.children ?? [])) {
      if (!key || !value) continue;
      const name = String(key.value);
      if (fields.has(name)) throw this.error(key, `${JSON.stringify(name)} appears twice in ${what}. Keep one.`);
      fields.set(name, { key, value });
    }
    return fields;
  }

  private error(node: Node, message: string): PromptwireError {
    return errorAt(this.file, node.offset, message);
  }
}

function suggestion(wanted: string, names: readonly string[]): string | undefined {
  const [nearest] = nearestNames(wanted, names, 1);
  return nearest && `Did you mean "${nearest}"?`;
}
