import { addTo } from "../../model/groups.js";
import type { Span } from "../../model/span.js";
import type { Codebase } from "../modules/codebase.js";
import { isRelative } from "../modules/resolver.js";
import { aliasesOf, lastName, placesOf, type CallNode, type Graph, type Place, type Range } from "./graph.js";
import { NameIndex } from "./name-index.js";
import { graphOf } from "./read-module.js";

/** A bundler's long lines hold whole packages, and the repository's own code only as a copy. */
function isBundle(text: string): boolean {
  return (
    text.length > 50_000 &&
    /^(?:var|let|const|import|function|"use strict"|#!)[^\n]{0,2000}?[;}](?:var|let|const|function) [^\n]{2000}/m.test(
      text,
    )
  );
}

/** The graphs of a codebase, read when they are first needed. */
export class Program {
  /** The modules that were wanted, and passed over as bundles. */
  readonly bundles = new Set<string>();
  readonly names: NameIndex;
  private readonly lineStarts = new Map<string, number[]>();
  private readonly calls = new Map<string, Map<string, Place<CallNode>[]>>();
  private packages?: string[];

  constructor(readonly codebase: Codebase) {
    this.names = new NameIndex(codebase);
  }

  /** Undefined for a file that is a gap, and for a bundle. */
  graphOf(path: string): Graph | undefined {
    if (this.codebase.search("bundled", path, isBundle)) return void this.bundles.add(path);
    return this.codebase.summarise("graph", path, graphOf);
  }

  /** The calls of a module, by the last name of their callee. */
  callsIn(path: string): Map<string, Place<CallNode>[]> {
    if (!this.calls.has(path)) {
      const [graph, calls] = [this.graphOf(path), new Map<string, Place<CallNode>[]>()];
      for (const call of graph ? placesOf(graph, "call") : [])
        for (const name of [lastName(call.node.spelling), ...aliasesOf(call)]) addTo(calls, name, call);
      this.calls.set(path, calls);
    }
    return this.calls.get(path)!;
  }

  /** The packages that production code imports. */
  packagesInUse(): string[] {
    const { codebase } = this;
    return (this.packages ??= [
      ...new Set(
        codebase.productionSources.flatMap((path) => codebase.scanOf(path).specifiers.filter((it) => !isRelative(it))),
      ),
    ]);
  }

  spanOf({ graph: { path }, node }: { graph: Graph; node: Range }): Span {
    let starts = this.lineStarts.get(path);
    if (!starts) {
      starts = [0, ...Array.from(this.codebase.textOf(path).matchAll(/\n/g), ({ index }) => index + 1)];
      this.lineStarts.set(path, starts);
    }
    const [first, last] = [node.start, node.end].map((offset) => starts.findLastIndex((start) => start <= offset)) as [
      number,
      number,
    ];
    return {
      path,
      line: first + 1,
      column: node.start - starts[first]! + 1,
      endLine: last + 1,
      endColumn: node.end - starts[last]! + 1,
    };
  }
}
