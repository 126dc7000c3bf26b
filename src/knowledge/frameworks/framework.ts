/**
 * What a framework loads with no import. Places are folders or globs from the project's folder, without the extension
 * of a script.
 */
export interface Framework {
  name: string;
  /** A package that depends on one of these is a project. */
  packages?: string[];
  /** So is a folder that holds one of these files, named without its extension. */
  markers?: string[];
  /** The modules that it runs. */
  entries?: string[];
  /** The modules whose exports every file of the project can use by name. */
  autoImports?: string[];
  /** As `paths` in a `tsconfig.json`, which it generates and git ignores. */
  aliases?: Record<string, string[]>;
  /** What may stand before a module's extension, as in `text.ios.ts`. */
  platforms?: string[];
  /** A setting in these files that names more entries: folders of them, or a function as `path.export`. */
  setting?: { files: string[]; key: string; names: "folders" | "function" };
}
