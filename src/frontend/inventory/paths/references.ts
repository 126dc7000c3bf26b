import { PLUGIN_FOLDERS } from "../../../knowledge/layout.js";
import { oneOf } from "../../../knowledge/words.js";
import { addTo, groupBy } from "../../../model/groups.js";
import type { Span } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { isSource, isTest, isTextFile } from "../../modules/file-roles.js";
import { extensionOf, folderOf, foldersAbove, isInside, nameOf, withoutExtension } from "../../modules/paths.js";
import { Flag } from "../../modules/scan.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import { scriptsNamed } from "../liveness/entries.js";
import type { Surroundings } from "./choices.js";
import { isInertFile, isOutsideFile, mentionsIn } from "./outside-files.js";
import {
  MODULE_FOLDER,
  PathPattern,
  UNKNOWN,
  WORKING_FOLDER,
  isBroadFolder,
  isPromptFolderName,
  type Reach,
} from "./path-patterns.js";
import { pathUsesOf, refoldedUses, type PathPurpose, type PathUse } from "./path-uses.js";

/** A path, in code or elsewhere, that can mean a certain file. */
export interface Reference {
  span: Span;
  /** The top-level declaration that holds it. Undefined outside JavaScript, where every reference is live. */
  user?: string;
  reach: Reach;
  /** Whether the path is a folder or a pattern. */
  isWide: boolean;
  /** Whether it ends in the file's own name. */
  spellsName: boolean;
  purpose: PathPurpose;
}

export interface PlacedUse extends Omit<PathUse, "user"> {
  user?: string;
  matcher: PathPattern;
}

/** A script of such a folder, or the main script of one of its subfolders. */
const PLUGIN_FOLDER = new RegExp(`(?:^|/)${oneOf(PLUGIN_FOLDERS)}/(?:[^/]+/(?=index\\.|handler\\.))?[^/]+$`);

export function lineSpan(path: string, line = 1): Span {
  return { path, line, column: 1, endLine: line, endColumn: 1 };
}

/** The name under which a file, or a mention of one, is indexed. Scripts go by their stem, since `.js` can mean `.ts`. */
function keyOf(path: string): string {
  return isSource(path) ? withoutExtension(nameOf(path)) : nameOf(path);
}

function isComputed(mention: string): boolean {
  return /^\.\w+$|[*{}$%]/.test(nameOf(mention));
}

/** Finds the paths that lead to a file. Only modules whose text suggests such a path are parsed. */
export class References {
  private readonly modulesByWord = new Map<string, string[]>();
  /** Modules that may reach the files around them without naming a folder. */
  private readonly roaming: string[] = [];
  private readonly usesByModule = new Map<string, PlacedUse[]>();
  private readonly surroundings: Surroundings;
  private outsideByWord?: Map<string, { from: string; path: string; line: number }[]>;

  constructor(
    private readonly codebase: Codebase,
    entries: ReadonlySet<string>,
  ) {
    const isEntry = (path: string): boolean =>
      entries.has(path) || codebase.isAutoImported(path) || this.fromOutside(path).length > 0;
    this.surroundings = { codebase, isEntry };
    for (const path of codebase.modules) {
      const { mentions, pathWords, flags } = codebase.scanOf(path);
      if (isInertFile(path)) continue;
      const folders = mentions.filter(isComputed).flatMap((mention) => mention.split("/"));
      for (const word of new Set([...mentions.map(keyOf), ...folders, ...pathWords]))
        addTo(this.modulesByWord, word, path);
      if (flags & (Flag.anchored | Flag.computedImport)) this.roaming.push(path);
    }
  }

  /** The paths in a module. One that cannot be parsed gives every name in its text. */
  usesIn(path: string): PlacedUse[] {
    let uses = this.usesByModule.get(path);
    if (uses) return uses;
    const { mentions, pathWords } = this.codebase.scanOf(path);
    const guess = (pattern: string): PathUse => ({
      pattern,
      purpose: "named",
      span: lineSpan(path),
      user: MODULE_BODY,
    });
    const nearby = mentions.filter((it) => it.startsWith(".")).map((it) => `${MODULE_FOLDER}/${it}`);
    const found =
      this.codebase.summarise("paths", path, pathUsesOf) ??
      [...mentions, ...nearby, ...pathWords.map((word) => `./${word}`)].map(guess);
    uses = groupBy(found, (use) => (use.expression ? String(use.expression) : use)).flatMap((choices) => {
      const placed = choices.map((use) => this.placed(path, use));
      const open = placed.find((use) => this.isWorthClosing(use));
      const file = open && this.codebase.parse(path);
      const closed = file && refoldedUses(file, choices[0], this.surroundings);
      return closed?.map((use) => this.placed(path, use.origin && open ? { ...use, span: open.span } : use)) ?? placed;
    });
    this.usesByModule.set(path, uses);
    return uses;
  }

  private placed(from: string, use: PathUse): PlacedUse {
    return { ...use, matcher: new PathPattern(this.codebase, from, use.pattern, /read|scan|import/.test(use.purpose)) };
  }

  /** Other modules are parsed only for the name of a file that is read from among the repository's own. */
  private isWorthClosing({ open, purpose, pattern, matcher }: PlacedUse): boolean {
    if (!open || purpose !== "read" || !nameOf(pattern).includes(UNKNOWN)) return false;
    return this.texts().some((file) => matcher.startsAbove(file) && matcher.reach(file) === "covered");
  }

  private texts(): string[] {
    return this.codebase.once("texts", "", () => [...this.codebase.productionFiles].filter(isTextFile));
  }

  /** A module that picks files by the endings of tests walks its folders for those. */
  private seeksTests(path: string): boolean {
    const endings = this.codebase.scanOf(path).mentions.filter((it) => /^(?:\.\w|\*)/.test(nameOf(it)));
    return endings.some((ending) => isTest(`x${ending}`)) && !endings.some((ending) => isTextFile(`x${ending}`));
  }

  /** From JavaScript and TypeScript. */
  fromCode(file: string): Reference[] {
    const { codebase } = this;
    const modules = codebase.parsesEverything
      ? codebase.modules.filter((path) => !isInertFile(path))
      : [...new Set(isTextFile(file) ? this.mayReachText(file) : this.mayReachScript(file))].sort();
    const found = modules.flatMap((path) => (path === file ? [] : this.reaching(this.usesIn(path), file)));
    return found.filter(({ isWide, purpose, span, reach }) => {
      if (isTextFile(file) || !isWide || purpose === "import") return true;
      // Code that names a folder only loads its scripts if it also lists it, or imports by a computed name.
      return (
        (codebase.scanOf(span.path).flags & Flag.computedImport) !== 0 ||
        (reach !== "loose" && (purpose === "scan" || PLUGIN_FOLDER.test(file)))
      );
    });
  }

  private naming(word: string, flags = ~0): string[] {
    const modules = this.modulesByWord.get(word) ?? [];
    return flags === ~0 ? modules : modules.filter((path) => this.codebase.scanOf(path).flags & flags);
  }

  private mayReachText(file: string): string[] {
    const { codebase } = this;
    const extension = extensionOf(file);
    const computesName = (path: string): boolean =>
      codebase.scanOf(path).mentions.some((it) => isComputed(it) && it.endsWith(extension));
    const isWired = this.hasImportedText(folderOf(file));
    const byFolder = this.foldersOf(file).flatMap((folder) => {
      const isTelling = folder === folderOf(file) || isPromptFolderName(nameOf(folder));
      return this.naming(nameOf(folder)).filter((path) => {
        const { flags } = codebase.scanOf(path);
        return flags & Flag.anchored || (isTelling && (!isWired || flags & Flag.reads)) || computesName(path);
      });
    });
    const around = this.roaming.filter((path) => {
      const home = folderOf(path);
      if (computesName(path)) return isInside(file, folderOf(home));
      return folderOf(file) === home || (isInside(file, home) && isPromptFolderName(nameOf(home)));
    });
    return [...this.naming(keyOf(file)), ...byFolder, ...around];
  }

  private mayReachScript(file: string): string[] {
    const loaders = Flag.computedImport | (PLUGIN_FOLDER.test(file) ? Flag.anchored : 0);
    const around = this.roaming.filter((path) => {
      const home = folderOf(path);
      const isNear = folderOf(file) === home || folderOf(folderOf(file)) === home;
      return isNear && this.codebase.scanOf(path).flags & Flag.computedImport;
    });
    const byFolder = this.foldersOf(file).flatMap((folder) =>
      this.naming(nameOf(folder), loaders | (folder === folderOf(file) ? Flag.anchored : 0)),
    );
    return [...this.naming(keyOf(file), Flag.anchored | Flag.computedImport), ...byFolder, ...around];
  }

  private foldersOf(file: string): string[] {
    return foldersAbove(file).filter((folder) => !isBroadFolder(this.codebase, folder));
  }

  /** Whether text is imported from this folder, or from anywhere in the prompt folder that it is part of. */
  private hasImportedText(folder: string): boolean {
    const { codebase } = this;
    const homes = codebase.once("imported-texts", "", () => {
      const folders = new Set(
        this.texts()
          .filter((file) => codebase.modulesImporting(file).length > 0)
          .map(folderOf),
      );
      return { folders, trees: new Set([...folders].flatMap((home) => [home, ...foldersAbove(home)])) };
    });
    const tree = [folder, ...foldersAbove(folder)].find((it) => isPromptFolderName(nameOf(it)));
    return tree === undefined ? homes.folders.has(folder) : homes.trees.has(tree);
  }

  /** From other languages, workflows and manifests. */
  fromOutside(file: string): Reference[] {
    const words = [keyOf(file), ...this.foldersOf(file).map(nameOf)];
    const mentions = new Set(words.flatMap((word) => this.outsideIndex().get(word) ?? []));
    const uses = Array.from(mentions, ({ from, path, line }): PlacedUse => {
      const [script] =
        isSource(path) && !isComputed(path) ? scriptsNamed(this.codebase, from, path).filter((it) => it === file) : [];
      const matcher = new PathPattern(this.codebase, from, script ?? path, false);
      return { pattern: path, purpose: "named", span: lineSpan(from, line), matcher };
    });
    // A folder that a build step or a filter names says nothing of the scripts, or of the text deep inside it.
    const isTelling = ({ matcher }: PlacedUse): boolean =>
      !matcher.isVague ||
      (isTextFile(file)
        ? /prompt/i.test(matcher.literalPath) || matcher.literalPath.split("/").includes(nameOf(folderOf(file)))
        : /\*\.[cm]?[jt]sx?$/.test(matcher.literalPath) && !matcher.literalPath.includes("*/"));
    return this.reaching(uses.filter(isTelling), file);
  }

  reaching(uses: PlacedUse[], file: string): Reference[] {
    const ending = `/${nameOf(file)}`;
    return uses.flatMap((use) => {
      const { matcher, purpose } = use;
      const { span, user } = use.origin ?? use;
      const spellsName = use.pattern.endsWith(ending);
      // A loop that asks each folder for one file is about to use that file.
      const isSought = matcher.fixed === file || (spellsName && matcher.hasWildcard);
      if (purpose === "write" || (purpose === "test" && !isSought)) return [];
      const reach = matcher.reach(file);
      if (reach !== undefined && isTextFile(file) && this.isForTests(file, use)) return [];
      if (reach !== undefined && !isTextFile(file) && purpose === "other" && !matcher.endsNear(file)) return [];
      if (reach === undefined || (reach === "loose" && this.isLookalike(file, use))) return [];
      return [{ span, user, reach, purpose, isWide: matcher.mayCoverMany, spellsName }];
    });
  }

  private isForTests(file: string, { matcher, span, user }: PlacedUse): boolean {
    const named = nameOf(matcher.literalPath.replace(/(?:\/\*)+$/, ""));
    if (user === undefined || !matcher.mayCoverMany || named === nameOf(folderOf(file))) return false;
    return !isPromptFolderName(named) && this.seeksTests(span.path);
  }

  /**
   * A folder of the same name under an unknown base, such as the user's own `prompts`, is not the one whose files are
   * imported one by one.
   */
  private isLookalike(file: string, { matcher, pattern, purpose }: PlacedUse): boolean {
    if (!matcher.isVague) return false;
    const hasUnknownBase = pattern.startsWith(UNKNOWN) || pattern.startsWith(`${WORKING_FOLDER}/${UNKNOWN}`);
    if (!isTextFile(file)) return hasUnknownBase && !matcher.hasWildcard && !PLUGIN_FOLDER.test(file);
    const [name = "", ...more] = matcher.literalPath.split("/").filter((segment) => !segment.includes("*"));
    const isFarAbove = name !== "" && more.length === 0 && name !== nameOf(folderOf(file)) && !isPromptFolderName(name);
    if (isFarAbove && purpose === "other") return true;
    return hasUnknownBase && this.hasImportedText(folderOf(file));
  }

  private outsideIndex(): NonNullable<References["outsideByWord"]> {
    if (this.outsideByWord) return this.outsideByWord;
    this.outsideByWord = new Map();
    for (const from of this.codebase.productionFiles) {
      if (!isOutsideFile(from)) continue;
      for (const { path, line } of mentionsIn(this.codebase, from)) {
        const word = path.split("/").findLast((segment) => segment !== "" && !isComputed(segment));
        if (word !== undefined) addTo(this.outsideByWord, keyOf(word), { from, path, line });
        else if (isTextFile(`x${path}`)) {
          // A loader in another language that lies among its files needs no folder to name them.
          addTo(this.outsideByWord, nameOf(folderOf(from)), {
            from,
            path: `${folderOf(from)}/*${extensionOf(`x${path}`)}`,
            line,
          });
        }
      }
    }
    return this.outsideByWord;
  }
}
