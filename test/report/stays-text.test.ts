import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { renderGithub } from "../../src/report/github.js";
import { renderGitlab } from "../../src/report/gitlab.js";
import { renderHtml } from "../../src/report/html/document.js";
import { renderJson } from "../../src/report/json.js";
import { checkMarkdown, driftMarkdown } from "../../src/report/markdown.js";
import { renderingMarkdown } from "../../src/report/markdown/render.js";
import { renderSarif } from "../../src/report/sarif.js";
import { checkText } from "../../src/report/text/check.js";
import { driftText } from "../../src/report/text/drift.js";
import { explanationText } from "../../src/report/text/explain.js";
import { mapText } from "../../src/report/text/map.js";
import { renderingText } from "../../src/report/text/render.js";
import { checkOf, driftOf, finding, functionOf, mapOf, modelChange, plain, segment, span } from "./samples.js";

/** Every report, from results that hold the given text in every field that comes from a repository. */
function reportsWith(text: string, options = plain) {
  const at = { path: text, line: 1 };
  const found = finding({
    ...span(text, 1),
    message: text,
    help: text,
    label: text,
    details: [text],
    witness: text,
    cause: text,
    related: [{ ...span(`${text}2`, 1), message: text }],
  });
  const findings = [found, { ...found, message: `${text}2` }, { ...found, severity: "note" as const }];
  const segments = [segment(1, text, [text], { path: text, prompt: text, destination: text })];
  const gaps = [{ ...at, reason: text }];
  const convention = { host: text, effect: "adds" as const };
  const sent = { name: text, description: text, tokens: 1 };
  const messages = [{ role: "system" as const, text, tokens: 1, segments }];
  const request = { ...at, id: text, tokens: 2, messages, tools: [sent], assumed: [{ name: text, value: text }], gaps };
  const rendering = { version: 1 as const, model: text, requests: [request, request], others: [request] };
  const diff = `@@ system @@\n${text.replace(/^/gm, " ")}\n${text.replace(/^/gm, "+")}\n`;
  const changes = {
    models: [modelChange({ request: text, models: [text], diff, toolsAdded: [text], sample: text })],
    prompts: [
      { id: text, from: text, change: "renamed" as const, live: true, words: [{ removed: text, added: text }] },
    ],
    moved: [{ router: text, from: text, to: text, models: [text], condition: text }],
    segments: [{ ...at, builder: text, text, from: text, to: text }],
  };
  const drift = driftOf({
    ...changes,
    base: text,
    incoming: { ...changes, conflicts: [text] },
    findings: { introduced: findings, inherited: findings, fixed: findings },
  });
  const route = { ...at, condition: text, prompts: [text], models: 1, dead: false };
  const map = mapOf({
    prompts: (["live", "dead", "convention"] as const).map((status) => ({
      ...at,
      id: text,
      status,
      kind: "file",
      words: 1,
      text,
      evidence: "guessed",
      roles: [],
      convention,
    })),
    routers: [{ ...at, id: text, modelInputs: [text], routes: [route, { ...route, path: `${text}2` }] }],
    builders: [{ ...at, id: text, segments }],
    requests: [{ ...at, id: text, api: text, resolved: "not", prompts: [text], tools: [text] }],
    tools: [{ ...at, name: text, parameters: [text], prompts: [] }],
    gaps,
  });
  const use = { ...route, router: text, builder: text, examples: [text], test: text, name: text, message: text };
  const nearMiss = { ...use, needle: text, by: "case" as const };
  const routes = [{ ...use, certain: false, failed: [use], stages: [use], bypasses: [use], nearMiss }];
  const copies = [{ ...at, prompt: text, title: text, identical: true }];
  const results = [{ ...at, value: text, conditions: [text], presence: "present" as const }];
  const atlas = { name: text, map, findings, copies: [], texts: [], routers: [], modelIds: [text] };
  return {
    check: checkText(checkOf(findings), () => text, options),
    drift: driftText(drift, () => text, options),
    map: mapText(map, options),
    model: explanationText({ version: 1, kind: "model", model: text, known: false, routes }, options),
    prompt: explanationText(
      {
        version: 1,
        kind: "prompt",
        ...at,
        id: text,
        status: "dead",
        reason: text,
        loaders: [use],
        routes: [use],
        builders: [use],
        copies,
      },
      options,
    ),
    function: explanationText(
      functionOf({ id: text, inputs: [text], segments, results, gaps, definitions: [{ name: text, meaning: text }] }),
      options,
    ),
    render: renderingText(rendering, options),
    renderMarkdown: renderingMarkdown(rendering),
    json: renderJson(checkOf(findings)),
    sarif: renderSarif(findings, [], "1.0.0"),
    gitlab: renderGitlab(findings),
    github: renderGithub(findings),
    checkMarkdown: checkMarkdown(checkOf(findings)),
    driftMarkdown: driftMarkdown(drift),
    html: renderHtml(atlas, { script: "", style: "" }),
  };
}

describe.each([plain, { ...plain, verbose: true }])("with verbose $verbose", (options) => {
  it.each(["\u001b[2J", "\u009b2J", "a\rb", "\u0000\u0007\u007f", "\u202eabc\u2066", "a\u2028b"])(
    "no report holds %j",
    (text) => {
      for (const [format, report] of Object.entries(reportsWith(text, options))) {
        expect(report.replaceAll("\n", ""), format).not.toMatch(/[\p{Control}\p{Bidi_Control}\u2028]/u);
      }
    },
  );

  it.each(["::stop-commands::x", "a\n::stop-commands::x", "a ##[error]x", "##vso[task.complete]"])(
    "no report gives a CI runner the command in %j",
    (text) => {
      for (const [format, report] of Object.entries(reportsWith(text, options))) {
        expect(report, format).not.toMatch(/^\s*::stop|##(vso)?\[/m);
      }
    },
  );
});

it("keeps every value in JSON", () => {
  const text = "\u001b\u009b\u202e\u2028 ###[x] \\##vso[y] \n";
  expect(JSON.parse(reportsWith(text).json).findings[0]).toMatchObject({ path: text, message: text });
});

it.each([
  "<img src=x onerror=alert(1)>",
  "</details><h1>x",
  "`<i>x</i>`` y",
  "![x](https://example.com/x.png) [y](z)",
  "*a* __b__ ~~c~~ | d",
  "# heading\n\n> quote\n\n```",
  "1. item",
  "https://example.com www.example.com",
  "a\\",
])("renders %j in Markdown with no element of its own", (text) => {
  const tags = (markdown: string) => marked.parse(markdown, { async: false }).match(/<\/?\w+/g);
  for (const format of ["checkMarkdown", "driftMarkdown", "renderMarkdown"] as const) {
    expect(tags(reportsWith(text)[format])).toEqual(tags(reportsWith("word")[format]));
  }
});

it("mentions nobody and links no issue in Markdown", () => {
  const outsideCode = reportsWith("@team #12").driftMarkdown.replace(/```[^]*?```|`[^`]*`/g, "");
  expect(outsideCode).not.toMatch(/@team|#12/);
});

it("lets no text end the HTML page's data or title", () => {
  const tags = (text: string) => reportsWith(text).html.match(/<[!/\w-]+/g);
  expect(tags("</title></script><!--<script><img src=x>")).toEqual(tags("word"));
});
