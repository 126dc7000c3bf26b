import { expect, it } from "vitest";
import rule from "../../rules/unavailable-tool/rule.js";
import { factsOf, prose, testRule, type Case } from "../support/rules.js";

const HERE = " <<< unavailable-tool";
const ORDER = "For a photograph, use the scan_cover tool.";
const BY_MODEL = 'model.includes("mini") ? { find_book } : { find_book, scan_cover }';

const library = (text: string, tools = BY_MODEL, system = "guide"): Case => ({
  files: {
    "src/main.ts": `import { streamText, tool } from "ai";
import guide from "./guide.md";
export const scan_cover = tool({ name: "scan_cover", description: "Reads a cover.", inputSchema: {} });
const find_book = tool({ description: "Finds a book.", inputSchema: {} });
export function answer(model: string, prompt: string, options) {
  return streamText({ model, prompt, system: ${system}, tools: ${tools} });
}`,
    "src/guide.md": `${prose("library")}\n\n${text}`,
  },
  settings: { modelIds: ["acme-large", "acme-mini", "other-mini"] },
});

testRule(rule, {
  silent: {
    "a tool that is always there": library(ORDER, "{ find_book, scan_cover }"),
    "one test for both": library(ORDER, BY_MODEL, 'model.includes("mini") ? "Help the reader." : guide'),
    "a setting that takes the tool away": library(
      ORDER,
      "options.hasCamera ? { find_book, scan_cover } : { find_book }",
    ),
    "a caller that may add it": library(ORDER, "{ find_book, ...options.tools }"),
    "a condition that no known id meets": library(ORDER, BY_MODEL.replace("mini", "nano")),
    "a doubt": library("Use the scan_cover tool if it is available."),
    "a prohibition": library("Do not use the scan_cover tool."),
    "no order": library("The scan_cover tool is slow."),
    "a tool that is not declared": library("Use the pay_fine tool."),
  },
  reports: {
    "some models": {
      ...library(ORDER + HERE),
      message: /2 known models are told to use scan_cover but not offered it, when model\.includes\("mini"\)/,
      witness: "acme-mini",
    },
    "two tests that differ": {
      ...library(ORDER + HERE, BY_MODEL, 'model.startsWith("acme") ? guide : "Help the reader."'),
      message: /1 known model is/,
    },
    "a request that never has it": { ...library(ORDER + HERE, "{ find_book }"), message: /never offers it/ },
  },
});

it("evaluates no request whose tools do not hang on the model", () => {
  const facts = factsOf(library(ORDER, "{ find_book, scan_cover }").files);
  expect([...rule.check({ ...facts, draft: () => expect.unreachable() })]).toEqual([]);
});
