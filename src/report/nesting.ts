import type { Clause } from "../model/builders.js";
import type { Segment } from "../model/results.js";

export interface Branch<Item> {
  keyword: "if" | "else if" | "else";
  /** What has to hold besides the conditions of the enclosing branches. Empty for an `else`. */
  condition: string;
  children: Nested<Item>[];
}

export type Nested<Item> = Branch<Item> | { segment: Item };

interface OpenBranch<Item> {
  clauses: Clause[];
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
    for (const clause of clausesOf(segment)) {
      let next = branch.children.at(-1);
      if (!next || "segment" in next || next.clauses[0]!.text !== clause.text) {
        next = { clauses: [clause], children: [] };
        branch.children.push(next);
      }
      branch = next;
    }
    branch.children.push({ segment });
  }
  return close(root.children);
}

function conjunction(clauses: readonly Clause[]): string {
  return clauses
    .map(({ text, needsBrackets }) => (needsBrackets && clauses.length > 1 ? `(${text})` : text))
    .join(" && ");
}

function clausesOf({ tests, condition }: Segment): Clause[] {
  if (!tests?.length) return condition === "always" ? [] : [{ text: condition, opposite: [], needsBrackets: true }];
  if (tests.length <= MAX_DEPTH) return tests;
  return [...tests.slice(0, MAX_DEPTH), { text: conjunction(tests.slice(MAX_DEPTH)), opposite: [] }];
}

/** The clauses that remain once those that say "not `condition`" are taken out, or nothing if they do not say it. */
function withoutNegationOf(condition: readonly Clause[], clauses: readonly Clause[]): Clause[] | undefined {
  const isDenial = ({ opposite }: Clause): boolean =>
    opposite.length === condition.length && condition.every(({ text }) => opposite.includes(text));
  if (clauses.some(isDenial)) return clauses.filter((clause) => !isDenial(clause));
  const opposite = condition.length === 1 ? condition[0]!.opposite : [];
  const isSaid = opposite.length > 0 && opposite.every((wanted) => clauses.some(({ text }) => text === wanted));
  return isSaid ? clauses.filter(({ text }) => !opposite.includes(text)) : undefined;
}

/** A branch that holds only another branch merges with it. */
function merged<Item>(branch: OpenBranch<Item>): OpenBranch<Item> {
  const [only] = branch.children;
  if (branch.children.length !== 1 || !only || "segment" in only) return branch;
  return merged({ clauses: [...branch.clauses, ...only.clauses], children: only.children });
}

/** A branch that denies each branch of the chain before it continues that chain. */
function close<Item>(nodes: readonly OpenNode<Item>[]): Nested<Item>[] {
  let chain: Clause[][] = [];
  return nodes.flatMap((node): Nested<Item>[] => {
    if ("segment" in node) {
      chain = [];
      return [node];
    }
    const branch = merged(node);
    const children = close(branch.children);
    const rest = chain.reduce<Clause[] | undefined>(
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
