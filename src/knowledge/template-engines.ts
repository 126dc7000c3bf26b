/** `f-string` has `{name}` slots and `{{` for a brace. `braces` has the same slots, and leaves other braces alone. */
export type TemplateSyntax = "handlebars" | "mustache" | "jinja" | "f-string" | "braces";

/**
 * `compile` takes text, or an object with `template`, and gives a template. `render` takes text and data.
 * `messages` takes a list of templates. `instance` gives another copy of the package.
 */
export type TemplateCall = "compile" | "render" | "messages" | "instance";

export interface TemplateEngine {
  name: string;
  docs: string;
  /** Each also stands for the modules below it. */
  packages: string[];
  syntax: TemplateSyntax;
  /** What a slot does when nothing is supplied for it. */
  missing: "throws" | "empty";
  /** Its functions and constructors, by the way to them from the package. */
  calls: Record<string, TemplateCall>;
  /** The methods of a template that take data: `fill` gives the text, `partial` and `pipe` another template. */
  methods?: Record<string, "fill" | "partial" | "pipe">;
  /** The role of the message that a class makes. */
  roles?: Record<string, string>;
  /** The fields of its options that hold values for slots, and those that fill slots in some other way. */
  options?: { values: string[]; mappings: string[] };
  /** If it escapes values as HTML: how to write one that it leaves alone, and the settings that turn that off. */
  escaping?: { raw: string; option?: string; globalSwitch?: string };
  /** Its templates are prompts whatever they say. */
  isForPrompts?: boolean;
}

export const TEMPLATE_ENGINES: readonly TemplateEngine[] = [
  {
    name: "Handlebars",
    docs: "https://handlebarsjs.com/api-reference/",
    packages: ["handlebars"],
    syntax: "handlebars",
    missing: "empty",
    calls: { compile: "compile", create: "instance" },
    escaping: { raw: "{{{name}}}", option: "noEscape", globalSwitch: "escapeExpression =" },
  },
  {
    name: "Mustache",
    docs: "https://github.com/janl/mustache.js#api",
    packages: ["mustache"],
    syntax: "mustache",
    missing: "empty",
    calls: { render: "render" },
    escaping: { raw: "{{{name}}}", option: "escape", globalSwitch: "ustache.escape =" },
  },
  {
    name: "Nunjucks",
    docs: "https://mozilla.github.io/nunjucks/api.html",
    packages: ["nunjucks"],
    syntax: "jinja",
    missing: "empty",
    calls: { renderString: "render", compile: "compile", configure: "instance", Environment: "instance" },
    methods: { render: "fill" },
    escaping: { raw: "{{ name | safe }}", globalSwitch: "autoescape: false" },
  },
  {
    name: "LangChain",
    docs: "https://reference.langchain.com/javascript/langchain-core/prompts",
    packages: ["@langchain/core/prompts", "langchain/prompts"],
    syntax: "f-string",
    missing: "throws",
    calls: {
      PromptTemplate: "compile",
      "PromptTemplate.fromTemplate": "compile",
      "ChatPromptTemplate.fromTemplate": "compile",
      "SystemMessagePromptTemplate.fromTemplate": "compile",
      "HumanMessagePromptTemplate.fromTemplate": "compile",
      "AIMessagePromptTemplate.fromTemplate": "compile",
      "ChatPromptTemplate.fromMessages": "messages",
    },
    methods: {
      format: "fill",
      formatMessages: "fill",
      formatPromptValue: "fill",
      invoke: "fill",
      stream: "fill",
      partial: "partial",
      pipe: "pipe",
    },
    roles: { SystemMessagePromptTemplate: "system", HumanMessagePromptTemplate: "user", AIMessagePromptTemplate: "ai" },
    options: { values: ["partialVariables"], mappings: [] },
    isForPrompts: true,
  },
  {
    name: "LlamaIndex",
    docs: "https://github.com/run-llama/LlamaIndexTS/blob/main/packages/core/src/prompts/base.ts",
    packages: ["@llamaindex/core", "llamaindex"],
    syntax: "braces",
    missing: "throws",
    calls: { PromptTemplate: "compile" },
    methods: { format: "fill", formatMessages: "fill", partialFormat: "partial" },
    options: { values: ["options"], mappings: ["templateVarMappings", "functionMappings"] },
    isForPrompts: true,
  },
];

/** Files that are Handlebars by their name. A `.prompt` file is one below a front matter: https://google.github.io/dotprompt/ */
export const HANDLEBARS_ENDINGS = [".hbs", ".handlebars"];
export const DOTPROMPT_ENDING = ".prompt";
export const DOTPROMPT_HELPERS = ["json", "role", "history", "section", "media", "ifEquals", "unlessEquals"];

/** The calls that give a template a name to use besides its data. */
export const TEMPLATE_REGISTRARS = ["registerHelper", "defineHelper", "addGlobal"];

/** Other packages that could fill any slot in double braces. */
export const OTHER_TEMPLATE_PACKAGES = ["liquidjs", "eta", "hogan.js", "dotprompt", "@huggingface/jinja"];

/** The last names of the calls that make a template which is a prompt, whatever it says. */
export const PROMPT_TEMPLATE_CALLS = TEMPLATE_ENGINES.flatMap(({ calls, isForPrompts }) =>
  isForPrompts ? Object.keys(calls).map((name) => name.slice(name.lastIndexOf(".") + 1)) : [],
);
