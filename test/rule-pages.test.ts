import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { builtInRules } from "../rules/index.js";
import { findingsOf } from "./support/rules.js";

interface Example {
  section: string;
  title: string;
  files: Record<string, string>;
  before?: Record<string, string>;
}

const at = (path: string) => new URL(`../${path}`, import.meta.url);
const HEADING_OR_BLOCK = /^(#{2,3}) ([^\n]+)$|^(`{3,})([^\n`]*)\n(.*?)^\3$/gms;

/** Each heading starts an example, and each fenced block with a title is one of its files. */
function examplesOf(page: string) {
  const examples: Example[] = [{ section: "", title: "", files: {} }];
  for (const [, level, title, , info, text] of page.matchAll(HEADING_OR_BLOCK)) {
    const last = examples.at(-1)!;
    if (title) examples.push({ section: level === "##" ? title : last.section, title, files: {} });
    const [, path, before] = info?.match(/title="([^"]+)"( before)?/) ?? [];
    if (path) (before ? (last.before ??= {}) : last.files)[path] = text!;
  }
  return examples.filter(({ files }) => Object.keys(files).length > 0);
}

it("lists every rule's folder as a built-in rule", () => {
  const folders = readdirSync(at("rules"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(builtInRules.map(({ id }) => id).sort()).toEqual(folders.map(({ name }) => name).sort());
});

describe.each(builtInRules.map((rule) => [rule.id, rule] as const))("%s", (id, rule) => {
  const file = at(`rules/${id}/README.md`);
  const page = existsSync(file) ? readFileSync(file, "utf8").replaceAll("\r\n", "\n") : "";
  const examples = examplesOf(page);
  const under = (name: string) => examples.filter(({ section }) => section === name);
  const run = ({ files, before }: Example) => findingsOf(rule, { files, before, alongside: builtInRules });

  it("has a test, and a page with both kinds of example", () => {
    expect(existsSync(at(`test/rules/${id}.test.ts`))).toBe(true);
    expect(page.split("\n")[0]).toBe(`# ${id}`);
    expect(under("Reported")).not.toEqual([]);
    expect(under("Not reported")).not.toEqual([]);
  });

  for (const example of under("Reported")) {
    it(`reports: ${example.title}`, () => expect(run(example)).not.toEqual([]));
  }
  for (const example of under("Not reported")) {
    it(`is silent: ${example.title}`, () => expect(run(example)).toEqual([]));
  }
});
