import { isProse } from "../../../prose/instructions.js";
import { ts } from "../../compiler.js";
import { promptSitesOf } from "../../inventory/text/prompt-sites.js";
import { isString, leavesOf, promptsIn, tagged, type Value } from "./values.js";

/** The builders whose own sentences are in a text. They mark their text as a prompt only once they return it. */
export function authorsOf(value: Value): string[] {
  return leavesOf(value).flatMap((leaf) => {
    if (!isString(leaf) || !leaf.node || leaf.file !== undefined || !isProse(leaf.value, 4)) return [];
    const sites = promptSitesOf(leaf.node.getSourceFile());
    const declaration = ts.findAncestor(leaf.node, (ancestor) => sites.has(ancestor));
    return declaration ? [sites.get(declaration)!.id] : [];
  });
}

/** A text that holds no prompt, marked as the one that it is written in. */
export function signed(value: Value): Value {
  const [author] = promptsIn([value]).length > 0 ? [] : authorsOf(value);
  return author === undefined ? value : tagged(value, author);
}
