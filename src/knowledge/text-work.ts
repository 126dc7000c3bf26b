/** Parts of the names of functions that may fill a template. */
export const FILLER_WORDS = "render compile format template interpolate fill substitute expand replace inject".split(
  " ",
);

/** Functions that take the indentation off a text and change nothing else. */
export const DEDENTERS = ["dedent", "outdent", "stripindent", "strip-indent", "ts-dedent"];

/** Calls that take `${name}` as text of their own: by their whole last name, and by its start. */
export const SLOT_SEARCHES = ["replace", "replaceAll", "includes", "split"];
export const SLOT_FILLERS = ["format", "template", "render", "interpolate", "fill", "localize", "localise"];

/** The name of an input that takes the place of a prompt has an owner and a subject, is a whole name, or holds a part. */
export const OVERRIDE_OWNERS = ["custom", "override", "explicit", "replacement", "user", "agent"];
export const OVERRIDE_SUBJECTS = ["prompt", "system", "instruction"];
export const OVERRIDE_NAMES = [
  ...["override", "custom"].flatMap((word) => [
    word,
    ...["text", "template", "base"].flatMap((it) => [word + it, `${word}_${it}`]),
  ]),
  ..."prompt systemPrompt system_prompt basePrompt base_prompt system instructions identity preamble".split(" "),
];
export const OVERRIDE_PARTS = ["persona", "promptOverride", "prompt_override", "systemOverride", "system_override"];
