/** The words in the names of variables that hint at what they hold. */

/** The last word of a name for an id: `modelSlug`, `model.name`. */
export const ID_WORDS = "model id name slug family identifier ref string str lower raw".split(" ");

/** Objects whose `id` or `name` is that of a model. */
export const MODEL_HOLDERS = ["model", "llm", "endpoint"];

/** Words for something else, even beside `model`: `modelProvider`. */
export const OTHER_WORDS =
  `provider mode agent role type kind url npm path file tool platform shell status error message
  variant title label description version format session user channel command vendor source language os arch host`.split(
    /\s+/,
  );

/** Any of these in a name makes it worth a look for a model id. */
export const MODEL_CUES = ["model", "family"];

/** Endings of names for a string rather than a list, which settles what `includes` means where no type does. */
export const STRING_ENDINGS =
  "id name model family provider mode slug key prompt text type version path url label title agent".split(" ");

/** Parts of names for an id whose letter case is already folded. */
export const FOLDED_CUES = ["lower", "upper", "normalis", "normaliz", "canonical"];
