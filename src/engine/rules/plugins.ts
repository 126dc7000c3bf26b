import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Rule } from "../../facts/rule.js";
import { PromptwireError } from "../../model/errors.js";
import { isFolder } from "../session/scope.js";
import { reportFault, SEVERITIES } from "../findings/reports.js";

const RULE_ID = /^[a-z][a-z0-9]*(?:[-/][a-z0-9]+)*$/;

/** The custom rules, each wrapped so that whatever goes wrong in it is blamed on it by name. */
export async function loadPlugins(plugins: readonly (string | Rule)[], takenIds: readonly string[]): Promise<Rule[]> {
  const rules: Rule[] = [];
  const seen = new Set<unknown>();
  for (const plugin of plugins) {
    const origin = typeof plugin === "string" ? ` of the plugin ${plugin}` : "";
    for (const rule of typeof plugin === "string" ? await exportsOf(plugin) : [plugin]) {
      if (seen.has(rule)) continue;
      seen.add(rule);
      const fault = ruleFault(rule);
      if (fault) throw new PromptwireError(`A custom rule${origin} ${fault}. See defineRule in docs/library.md.`);
      const { id } = rule as Rule;
      if (takenIds.includes(id) || rules.some((other) => other.id === id)) {
        throw new PromptwireError(`The rule "${id}"${origin} has the id of another rule. Rename it.`);
      }
      rules.push(guarded(rule as Rule, `The rule "${id}"${origin}`));
    }
  }
  return rules;
}

async function exportsOf(file: string): Promise<unknown[]> {
  if (!existsSync(file) || isFolder(file)) {
    throw new PromptwireError(`The plugin ${file} is not a file. Give the path of a JavaScript module.`);
  }
  let loaded: { default?: unknown };
  try {
    loaded = (await import(pathToFileURL(resolve(file)).href)) as typeof loaded;
  } catch (error) {
    const isTypeScript = (error as NodeJS.ErrnoException | null)?.code === "ERR_UNKNOWN_FILE_EXTENSION";
    const lacksUs = /Cannot find (?:package|module) 'promptwire'/.test(reasonOf(error));
    const remedy = isTypeScript
      ? "Compile it to JavaScript first."
      : lacksUs
        ? "Install promptwire in the plugin's own project too, or export a plain object without defineRule."
        : "Fix it, or run without it.";
    throw new PromptwireError(`The plugin ${file} failed to load: ${reasonOf(error)}. ${remedy}`, { cause: error });
  }
  // CommonJS compiled from an ES module keeps its default export one level down.
  const exported = [(loaded.default as typeof loaded | undefined)?.default ?? loaded.default ?? []].flat();
  if (exported.length > 0) return exported;
  throw new PromptwireError(
    `The plugin ${file} exports no rule. Make a rule, or an array of them, its default export.`,
  );
}

function ruleFault(rule: unknown): string | undefined {
  if (typeof rule !== "object" || rule === null) return "is not an object";
  const { id, severity, summary, check } = rule as Record<string, unknown>;
  if (typeof id !== "string" || !RULE_ID.test(id)) return 'needs an "id" in lower case, such as "no-shouting"';
  if (!SEVERITIES.some((known) => known === severity)) return `("${id}") needs a "severity" of error, warning or note`;
  if (typeof summary !== "string" || summary === "") return `("${id}") needs a one-line "summary"`;
  return typeof check === "function" ? undefined : `("${id}") needs a "check" function`;
}

function guarded(rule: Rule, name: string): Rule {
  const { id, severity, summary, needsBase } = rule;
  const check: Rule["check"] = (facts) => {
    try {
      const given: unknown = rule.check(facts);
      // Left unhandled, its rejection would end the process.
      if (given instanceof Promise) given.catch(() => undefined);
      if (!(Symbol.iterator in Object(given)))
        throw new Error('"check" must yield or return reports, and not be async');
      const reports = [...(given as ReturnType<Rule["check"]>)];
      const fault = reports.map(reportFault).find(Boolean);
      if (fault) throw new Error(`a report ${fault}`);
      return reports;
    } catch (error) {
      throw new PromptwireError(`${name} failed: ${reasonOf(error)}. Fix it, or run without it.`, { cause: error });
    }
  };
  return { id, severity, summary, needsBase, check };
}

function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0]!.replace(/\.$/, "");
}
