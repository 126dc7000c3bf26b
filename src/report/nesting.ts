import type { Segment } from "../model/results.js";

export interface Branch<Item> {
  /** What has to hold besides the conditions of the enclosing branches. */
  condition: string;
  children: Nested<Item>[];
}

export type Nested<Item> = Branch<Item> | { segment: Item };

interface OpenBranch<Item> {
  clauses: string[];
  children: (OpenBranch<Item> | { segment: Item })[];
}

/** Puts neighbours that share clauses under one branch, as the `if`s of the source would. Order is kept. */
export function nestByClauses<Item extends Segment>(segments: readonly Item[]): Nested<Item>[] {
  const root: OpenBranch<Item> = { clauses: [], children: [] };
  for (const segment of segments) {
    let branch = root;
    for (const clause of clausesOf(segment)) {
      let next = branch.children.at(-1);
      if (!next || "segment" in next || next.clauses[0] !== clause) {
        next = { clauses: [clause], children: [] };
        branch.children.push(next);
      }
      branch = next;
    }
    branch.children.push({ segment });
  }
  return root.children.map(close);
}

function clausesOf({ clauses, condition }: Segment): string[] {
  return clauses.length > 0 || condition === "always" ? clauses : [condition];
}

/** A branch that holds only another branch merges with it. */
function close<Item>(node: OpenBranch<Item> | { segment: Item }): Nested<Item> {
  if ("segment" in node) return node;
  const clauses = [...node.clauses];
  let { children } = node;
  for (let [only] = children; children.length === 1 && only && "clauses" in only; [only] = children) {
    clauses.push(...only.clauses);
    children = only.children;
  }
  const parts = clauses.map((clause) => (clauses.length > 1 && bindsLoosely(clause) ? `(${clause})` : clause));
  return { condition: parts.join(" && "), children: children.map(close) };
}

/** Whether the clause has, outside all strings and brackets, an operator that binds more loosely than `&&`. */
function bindsLoosely(clause: string): boolean {
  let depth = 0;
  for (const [token] of clause.matchAll(/"(?:[^"\\]|\\.)*"|[()[\]]|\|\|| \?\?? /g)) {
    if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") depth--;
    else if (depth === 0 && !token.startsWith('"')) return true;
  }
  return false;
}
