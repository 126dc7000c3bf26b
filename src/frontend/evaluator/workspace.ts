import type { TS } from "../compiler.js";
import type { Importer } from "../modules/codebase.js";

/** All that the evaluator may ask about other files, so that its answers can be cached with what they depend on. */
export interface Workspace {
  parse(path: string): TS.SourceFile | undefined;
  resolve(from: string, specifier: string): string | undefined;
  /** The text of a prompt file. */
  promptText(path: string): string | undefined;
  /** Whether a module declares or loads a prompt. */
  holdsPrompts(path: string): boolean;
  /** Whether a module seems to replace placeholders. */
  holdsFillers(path: string): boolean;
  /** Whether a module's text could export the name. */
  mayExport(path: string, name: string): boolean;
  /** The modules that import a top-level declaration. Without it, only a declaration's own module is searched for uses. */
  importersOf?(path: string, name: string): Importer[];
}
