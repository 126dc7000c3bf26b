import {
  BODY_KEYS,
  CHAT_ROLES,
  LABEL_KEYS,
  MODEL_KEYS,
  PROMPT_KEYS,
  RECORD_FOLDERS,
  RECORD_NAMES,
  SYSTEM_KEYS,
} from "../../../knowledge/data-files.js";
import { oneOf } from "../../../knowledge/words.js";
import { indexBy } from "../../../model/groups.js";
import type { Evidence } from "../../../model/prompt.js";
import { addressesModel, givesOrders, hasAnyCue, hasModelCues, isProse } from "../../../prose/instructions.js";
import { isTranslation, mayBeFixture } from "../../modules/file-roles.js";
import type { Entry } from "./entries.js";

/** More entries of one shape than this are the rows of a data set. */
const MOST_ALIKE = 25;
const LONGEST_FILE = 200_000;

const endingIn = (keys: string[]): RegExp => new RegExp(`${oneOf(keys)}$`);
const SYSTEM_KEY = endingIn(SYSTEM_KEYS);
const PROMPT_KEY = endingIn(PROMPT_KEYS);
const MODEL_KEY = endingIn(MODEL_KEYS);
const RECORD = new RegExp(`(?:^|/)${oneOf(RECORD_FOLDERS)}/|(?:^|[/._-])${oneOf(RECORD_NAMES)}\\.[^/]+$`, "i");
const SCHEMA = /^\s*"?(?:openapi|swagger|asyncapi)"?:|"\$schema":\s*"https?:\/\/json-schema\.org/m;
const PROMPT_PLACE = /prompts?(?:\/|\.\w+$)/i;
/** A telling key, before a block, a list, a table or some thirty characters of text. */
const TELLING_KEY = new RegExp(
  `(?:${oneOf(PROMPT_KEYS)}|(?:system|prompt)[-_]?(?:message|template)|roleDefinition)s?["']?(?: ?[:=]\\s*(?:[|>[{]|"""|'''|[^\\n]{30})|\\]|:\\n)|role"?: "?system`,
  "i",
);
const LANGUAGE_TAG = /[-_.]+[a-z]{2}(?:[-_][a-z]{2,4})?(?=\.\w+$)/i;
const FEWEST_LANGUAGES = 4;
const QUESTION = /^[^\n]{0,200}[?:]\s*$/;

const isPosition = (key: string): boolean => /^\d+$/.test(key);
const namesOf = ({ keys }: Entry): string[] =>
  keys.filter((key) => !isPosition(key)).map((key) => key.toLowerCase().replace(/[-_ ]/g, ""));

/** The keys of an entry, with `*` for each position in a list. */
function shapeOf({ keys }: Entry): string {
  return keys.map((key) => (isPosition(key) ? "*" : key)).join(".");
}

/** Lockfiles, manifests, translations, fixtures, recordings and data sets, by their paths. */
export function isRecord(path: string): boolean {
  return RECORD.test(path) || isTranslation(path) || mayBeFixture(path);
}

/** Whether a file is one of several such as `mail.de.json` beside `mail.json`. */
export function isTranslatedCopy(path: string, siblings: string[]): boolean {
  const original = path.replace(LANGUAGE_TAG, "");
  if (original === path || !siblings.includes(original)) return false;
  return siblings.filter((it) => it.replace(LANGUAGE_TAG, "") === original).length > FEWEST_LANGUAGES;
}

/** Whether a folder above the file, or the file itself, is named for prompts. */
export function isInPromptPlace(path: string): boolean {
  return PROMPT_PLACE.test(path);
}

/** The text test that spares parsing most data files. */
export function mayHoldPrompts(path: string, source: string): boolean {
  if (source.length > LONGEST_FILE) return false;
  return (isInPromptPlace(path) || TELLING_KEY.test(source) || hasModelCues(source)) && !SCHEMA.test(source);
}

/** Whether an entry is sentences, under a key that is not for people. */
export function isPassage(entry: Entry): boolean {
  const key = entry.keys.findLast((it) => !isPosition(it)) ?? "";
  const lastWord = key.split(/[-_ ]|(?<=[a-z])(?=[A-Z])/).at(-1) ?? "";
  return !LABEL_KEYS.includes(lastWord.toLowerCase()) && isProse(entry.text, 5);
}

/** The chat role of each object that has one, by the keys that lead to the object. */
function rolesOf(entries: Entry[]): Map<string, string> {
  const roles = entries.filter(({ keys, text }) => keys.at(-1) === "role" && CHAT_ROLES.includes(text));
  return new Map(roles.map(({ keys, text }) => [keys.slice(0, -1).join("."), text]));
}

/** The entries of a file that its place, their keys or their wording show to be prompts. */
export function evidenceIn(path: string, entries: Entry[]): Map<Entry, Evidence> {
  const passages = entries.filter(isPassage);
  const roles = rolesOf(entries);
  const isForModel =
    passages.some(({ text }) => addressesModel(text)) ||
    [...roles.values()].includes("system") ||
    entries.some((entry) => namesOf(entry).some((name) => MODEL_KEY.test(name) || SYSTEM_KEY.test(name)));

  const isDeclared = (entry: Entry): boolean => {
    const { text, keys } = entry;
    const [name = "", ...above] = namesOf(entry).reverse();
    const isBody = BODY_KEYS.includes(name);
    if (SYSTEM_KEY.test(name) || (isBody && SYSTEM_KEY.test(above[0] ?? ""))) return true;
    if (isBody && isForModel && roles.has(keys.slice(0, -1).join("."))) return true;
    if (QUESTION.test(text)) return false;
    if (isInPromptPlace(path) && (isBody || PROMPT_KEY.test(name) || (givesOrders(text) && isProse(text, 10))))
      return true;
    if (!PROMPT_KEY.test(name)) return isForModel && /prompts?$/.test(above[0] ?? "");
    return (
      isForModel ||
      (name.endsWith("prompt") ? givesOrders(text) && isProse(text, 15) : hasAnyCue(text) && name === "system")
    );
  };
  const found = passages.flatMap((entry): [Entry, Evidence][] =>
    isDeclared(entry) ? [[entry, "declared"]] : addressesModel(entry.text) ? [[entry, "guessed"]] : [],
  );
  const alike = indexBy(passages, shapeOf);
  const isRow = (entry: Entry): boolean => (alike.get(shapeOf(entry))?.length ?? 0) > MOST_ALIKE;
  return new Map(found.filter(([entry]) => isInPromptPlace(path) || !isRow(entry)));
}
