import { addTo } from "../../model/groups.js";
import type { Span } from "../../model/span.js";
import type { Codebase } from "../modules/codebase.js";
import { isRelative } from "../modules/resolver.js";
import { aliasesOf, lastName, placesOf, type CallNode, type Graph, type Place, type Range } from "./graph.js";
import { graphOf } from "./read-module.js";

/** The graphs of a codebase, read when they are first needed. */
export class Program {
  private readonly spellers = new Map<string, string[]>();
  private readonly lineStarts = new Map<string, number[]>();
  private readonly calls = new Map<string, Map<string, Place<CallNode>[]>>();
  private packages?: string[];

  constructor(readonly codebase: Codebase) {}

  /** Undefined for a file that is a gap. */
  graphOf(path: string): Graph | undefined {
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

  /** The production sources whose text holds the word. */
  spelling(word: string): string[] {
    const { codebase, spellers } = this;
    if (!spellers.has(word))
      spellers.set(
        word,
        codebase.productionSources.filter((path) => codebase.textOf(path).includes(word)),
      );
    return spellers.get(word)!;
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
