import type { Segment } from "../model/results.js";
import { conjunction, unbracketed, withoutNegationOf } from "./clauses.js";

export interface Branch<Item> {
  keyword: "if" | "else if" | "else";
  /** What has to hold besides the conditions of the enclosing branches. Empty for an `else`. */
  condition: string;
  children: Nested<Item>[];
}

export type Nested<Item> = Branch<Item> | { segment: Item };

interface OpenBranch<Item> {
  clauses: string[];
  children: OpenNode<Item>[];
}

type OpenNode<Item> = OpenBranch<Item> | { segment: Item };

/** Deeper clauses share one branch, which also bounds the recursion. */
const MAX_DEPTH = 200;

/** Puts neighbours that share clauses under one branch, as the `if`s of the source would. Order is kept. */
export function nestByClauses<Item extends Segment>(segments: readonly Item[]): Nested<Item>[] {
  const root: OpenBranch<Item> = { clauses: [], children: [] };
  for (const segment of segments) {
    let branch = root;
    for (const clause of clausesOf(segment).map(unbracketed)) {
      let next = branch.children.at(-1);
      if (!next || "segment" in next || next.clauses[0] !== clause) {
        next = { clauses: [clause], children: [] };
        branch.children.push(next);
      }
      branch = next;
    }
    branch.children.push({ segment });
  }
  return close(root.children);
}

function clausesOf({ clauses, condition }: Segment): string[] {
  if (clauses.length > MAX_DEPTH) return [...clauses.slice(0, MAX_DEPTH), conjunction(clauses.slice(MAX_DEPTH))];
  return clauses.length > 0 || condition === "always" ? clauses : [condition];
}

/** A branch that holds only another branch merges with it. */
function merged<Item>(branch: OpenBranch<Item>): OpenBranch<Item> {
  const [only] = branch.children;
  if (branch.children.length !== 1 || !only || "segment" in only) return branch;
  return merged({ clauses: [...branch.clauses, ...only.clauses], children: only.children });
}

/** A branch that denies each branch of the chain before it continues that chain. */
function close<Item>(nodes: readonly OpenNode<Item>[]): Nested<Item>[] {
  let chain: string[][] = [];
  return nodes.flatMap((node): Nested<Item>[] => {
    if ("segment" in node) {
      chain = [];
      return [node];
    }
    const branch = merged(node);
    const children = close(branch.children);
    const rest = chain.reduce<string[] | undefined>(
      (left, earlier) => left && withoutNegationOf(earlier, left),
      branch.clauses,
    );
    if (chain.length === 0 || rest === undefined) {
      chain = [branch.clauses];
      return [{ keyword: "if", condition: conjunction(branch.clauses), children }];
    }
    chain = rest.length > 0 ? [...chain, rest] : [];
    return rest.length > 0 ? [{ keyword: "else if", condition: conjunction(rest), children }] : otherwise(children);
  });
}

/** An `else` that holds one whole chain and nothing more is that chain, starting with `else if`. */
function otherwise<Item>(children: Nested<Item>[]): Nested<Item>[] {
  const [first, ...others] = children;
  const isChain = first && "keyword" in first && others.every((other) => "keyword" in other && other.keyword !== "if");
  return isChain ? [{ ...first, keyword: "else if" }, ...others] : [{ keyword: "else", condition: "", children }];
}
