import rule from "../../rules/override-drops-sections/rule.js";
import { prose, testRule } from "../support/rules.js";
import { main, routing, withTemplate } from "../support/samples.js";

const PROSE = prose("sample");

testRule(rule, {
  silent: {
    "a default with a line that ends in a colon": main(
      `export const buildPrompt = (question: string, customPrompt?: string) => \`\${customPrompt || "${PROSE}"}\\nQuestion:\\n\${question}\`;`,
    ),
    "sections that are added after the choice": main(`export function buildPrompt(options: Options) {
        const parts = [options.systemPrompt ?? "${PROSE}"];
        if (options.tools.length > 0) parts.push("# Tools", options.tools.join());
        return parts.join("\\n");
      }`),
    "only the opening is replaced": main(
      `export const buildPrompt = (tools: string, customPrompt?: string) => \`\${customPrompt ?? "${PROSE}"}\\n\\n# Tools\\n\${tools}\`;`,
    ),
    "a custom prompt that is added": main(`export function buildPrompt(tools: string, customPrompt?: string) {
        let text = \`${PROSE}\\n\\n# Tools\\n\${tools}\`;
        if (customPrompt) text += \`\\n\\n\${customPrompt}\`;
        return text;
      }`),
    "one whole prompt for another": routing("export const buildPrompt = (customPrompt?: string) => customPrompt ?? A;"),
    "one whole prompt file with headings": withTemplate(
      "# Tone\nBe brief.",
      "export const buildPrompt = (customPrompt?: string) => customPrompt || task;",
    ),
    "a routed prompt for another": routing(
      'export const buildPrompt = (agent: Agent, model: string) => (agent.prompt ? agent.prompt : model.includes("gpt") ? A : B);',
    ),
    "sections in both branches": main(`const tools = (names: string) => \`\\n\\n# Tools\\n\${names}\`;
      export function buildPrompt(names: string, customPrompt?: string) {
        if (customPrompt) return customPrompt + tools(names);
        return "${PROSE}" + tools(names);
      }`),
    "a mode that leaves sections out": main(
      `export const buildPrompt = (minimal: boolean, tools: string) => (minimal ? "${PROSE}" : \`${PROSE}\\n\\n# Tools\\n\${tools}\`);`,
    ),
    "a cached result": main(`export function buildPrompt(tools: string, cached?: string) {
        if (cached) return cached;
        return \`${PROSE}\\n\\n# Tools\\n\${tools}\`;
      }`),
    "a default that opens with its title": main(
      `export const buildPrompt = (customPrompt?: string) => customPrompt ?? \`# Role\\n${PROSE}\`;`,
    ),
  },
  reports: {
    "sections that are added only without it": main(`export function buildPrompt(options: Options) {
        let text = options.customPrompt || "${PROSE}";
        if (!options.customPrompt) text += \`\\n\\n# Tools\\n\${options.tools}\`; <<< override-drops-sections
        return text;
      }`),
    "a value that is assigned last": main(`export function buildPrompt(options: Options) {
        let text = "${PROSE}";
        text += \`\\n\\n<tools>\\n\${options.tools}\\n</tools>\`;
        if (options.overridePrompt) text = options.overridePrompt; <<< override-drops-sections
        return text;
      }`),
    "a default from a builder":
      main(`const defaultPrompt = (tools: string) => \`${PROSE}\\n\\n# Tools\\n\${tools}\\n\\n# Safety\\nAsk first.\`;
      export const systemPrompt = (tools: string, custom?: string) => custom ?? defaultPrompt(tools); <<< override-drops-sections`),
    "an early return": main(
      `export function buildPrompt(options: Options) {
        if (options.customPrompt) return options.customPrompt; <<< override-drops-sections
        return \`${PROSE}\\n\\n# Tools\\n\${options.tools}\\n\\n# Safety\\nAsk first.\`;
      }`,
      {},
      { message: /loses "Tools" and "Safety"/ },
    ),
    "a fallback over constants": routing(
      'export const buildPrompt = (config: Config) => config.systemPrompt ?? [A, B, C].join("\\n"); <<< override-drops-sections',
    ),
    "a list of parts": main(`export function buildPrompt({ override, tools }: Options) {
        const parts: string[] = [];
        if (override !== undefined) { <<< override-drops-sections
          parts.push(override);
        } else {
          parts.push("${PROSE}", "## Tools", tools);
        }
        parts.push("Answer in English.");
        return parts.join("\\n");
      }`),
    "sections from other modules": main(
      `import { rulesSection, toolsSection } from "./sections";
      export class Agent {
        systemPrompt() {
          if (this.options.customInstructions?.trim()) return this.options.customInstructions.trim(); <<< override-drops-sections
          return \`${PROSE}\\n\${toolsSection(this.tools)}\\n\${rulesSection()}\`;
        }
      }`,
      {
        "src/sections.ts": `export const toolsSection = (tools: string[]) => \`# Tools\\n\${tools.join("\\n")}\`;
      export const rulesSection = () => "# Rules\\n${PROSE}";`,
      },
    ),
    "an input with a name of its own": main(`export function buildPrompt(identity: string | undefined, tools: string) {
        const head = identity ? identity : \`${PROSE}\\n\\n# Tools\\n\${tools}\`; <<< override-drops-sections
        return \`\${head}\\nAnswer in English.\`;
      }`),
    "a negated test": main(`export function buildPrompt(opts: Options) {
        if (!opts.prompt) return \`${PROSE}\\n\\n# Tools\\n\${opts.tools}\`; <<< override-drops-sections
        return opts.prompt;
      }`),
    "an override with a section of its own kept":
      main(`export function buildPrompt(tools: string, root: string, customPrompt?: string) {
        if (customPrompt) return \`\${customPrompt}\\n\\n# Project\\n\${root}\`; <<< override-drops-sections
        return \`${PROSE}\\n\\n# Tools\\n\${tools}\\n\\n# Project\\n\${root}\`;
      }`),
  },
});
