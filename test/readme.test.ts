import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { builtInRules } from "../rules/index.js";

const readme = readFileSync("README.md", "utf8");

describe("the manual", () => {
  it.each(builtInRules)("has the row of $id", ({ id, severity, summary }) => {
    const rows = readme.split("\n").map((line) => line.replace(/ +/g, " "));
    expect(rows).toContain(`| [\`${id}\`](rules/${id}/README.md) | ${severity} | ${summary} |`);
  });

  const pages = [
    "README.md",
    ...readdirSync("docs")
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  it.each(pages)("links only to files that exist in %s", (page) => {
    const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => match[1]!);
    expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
  });
});
