import type { FindingDetails } from "../model/atlas.js";
import { indexBy } from "../model/groups.js";
import type { Prompt } from "../model/prompt.js";
import type { Finding } from "../model/results.js";
import type { Span } from "../model/span.js";
import { fact, type Facts } from "./facts.js";
import { spanInPrompt } from "./prompt-positions.js";

type Subjects = FindingDetails["about"];

/** Some lines of a file, and what a finding on them is about. */
type Site = Pick<Span, "path" | "line" | "endLine"> & Partial<Subjects>;

const LAST_WORDS = /[^\n›]{1,24}$/;

/** From its name to its last words, which may be wrapped onto later lines than their line of text begins on. */
function extentOf(facts: Facts, prompt: Prompt): Site {
  const { id, kind, span, text, sourceLines = [] } = prompt;
  const site = { path: span.path, prompts: [id] };
  if (kind === "file") return { ...site, line: 1, endLine: Infinity };
  const last = LAST_WORDS.exec(text.trimEnd());
  const end = last ? spanInPrompt(facts, prompt, last.index, last[0].length) : span;
  const lines = [span.line, span.endLine, end.line, ...sourceLines].sort((a, b) => a - b);
  return { ...site, line: lines[0]!, endLine: lines.at(-1)! };
}

const sitesByPath = fact((facts) => {
  const { prompts, routers, builders, replacements, slots, textFacts, inertInterpolations, tools, requests } =
    facts.model;
  const inOnePrompt = [...slots, ...textFacts, ...inertInterpolations, ...builders.flatMap(({ segments }) => segments)];
  const inSeveral = [...replacements, ...builders.flatMap(({ insertions }) => insertions)];
  const sites: Site[] = [
    ...prompts.map((prompt) => extentOf(facts, prompt)),
    ...inOnePrompt.flatMap(({ span, prompt }) => (prompt === undefined ? [] : { ...span, prompts: [prompt] })),
    ...inSeveral.map(({ span, prompts: ids }) => ({ ...span, prompts: ids })),
    ...routers.flatMap(({ id, span, routes, tests }) => [
      ...[span, ...tests.map((test) => test.span)].map((at) => ({ ...at, routers: [id] })),
      ...routes.map((route) => ({ ...route.span, routers: [id], prompts: route.prompts })),
    ]),
    ...tools.map(({ name, declaration }) => ({ ...declaration, tools: [name] })),
    ...requests.flatMap(({ id, chain }) => chain.map((call) => ({ ...call, requests: [id] }))),
  ];
  return indexBy(sites, ({ path }) => path);
});

/** The prompts, routers, tools and requests that a finding or one of its related places lies in. */
export function subjectsOf(facts: Facts, finding: Finding): Subjects {
  const sites = [finding, ...finding.related].flatMap(({ path, line }) =>
    (sitesByPath(facts).get(path) ?? []).filter((site) => site.line <= line && line <= site.endLine),
  );
  const all = (kind: keyof Subjects): string[] => [...new Set(sites.flatMap((site) => site[kind] ?? []))];
  const prompts = all("prompts");
  const described = facts.model.tools.filter((tool) => tool.prompts.some((id) => prompts.includes(id)));
  const tools = [...new Set([...all("tools"), ...described.map(({ name }) => name)])];
  return { prompts, routers: all("routers"), tools, requests: all("requests") };
}
