import type { Snapshot } from "../model/snapshot.js";
import type { TS } from "./compiler.js";

/** A module that can see another module's top-level declaration, and the expression that names it there. */
export interface Importer {
  path: string;
  /** A local binding, or `binding.member` when it comes through a namespace. */
  local: string;
}

/** The modules of a snapshot: what discovery and evaluation share. */
export interface Codebase {
  readonly snapshot: Snapshot;
  /** JavaScript and TypeScript files of production code, without declaration files and build output. */
  readonly productionSources: readonly string[];
  /** The syntax tree, with parents set. Undefined for a file that is too large, minified or broken, which is a gap. */
  parse(path: string): TS.SourceFile | undefined;
  /** The file of the snapshot that a specifier means; undefined for a package from outside. */
  resolve(from: string, specifier: string): string | undefined;
  /** The production modules that import a top-level declaration, through any re-exports. A text file has `default`. */
  importersOf(path: string, name: string): Importer[];
}
