import type { Span } from "../../model/span.js";
import type { Codebase } from "../codebase.js";
import { isSource, isTextFile } from "../modules/file-roles.js";
import { addTo, folderOf, foldersAbove, isInside, nameOf, withoutExtension } from "../modules/paths.js";
import { Flag } from "../modules/scan.js";
import { MODULE_BODY } from "../modules/top-level.js";
import { isInertFile, isOutsideFile, mentionsIn } from "./outside-files.js";
import { MODULE_FOLDER, PathPattern, isBroadFolder, type Reach } from "./path-patterns.js";
import { pathUsesOf, type PathPurpose, type PathUse } from "./path-uses.js";

/** A path, in code or elsewhere, that can mean a certain file. */
export interface Reference {
  span: Span;
  /** The top-level declaration that holds it. Undefined outside JavaScript, where every reference is live. */
  user?: string;
  reach: Reach;
  purpose: PathPurpose;
}

export interface PlacedUse extends Omit<PathUse, "user"> {
  user?: string;
  matcher: PathPattern;
}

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
  private outsideByWord?: Map<string, { from: string; path: string; line: number }[]>;

  constructor(private readonly codebase: Codebase) {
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
    uses = found.map((use) => ({
      ...use,
      matcher: new PathPattern(this.codebase, path, use.pattern, /read|scan|import/.test(use.purpose)),
    }));
    this.usesByModule.set(path, uses);
    return uses;
  }

  /** From JavaScript and TypeScript. */
  fromCode(file: string): Reference[] {
    const { codebase } = this;
    const folders = foldersAbove(file).filter((folder) => !isBroadFolder(codebase, folder));
    const naming = [keyOf(file), ...folders.map(nameOf)].flatMap((word) => this.modulesByWord.get(word) ?? []);
    // A script is only reached by a computed path if some code loads scripts that way, or finds them from its own place.
    const able = isTextFile(file)
      ? naming
      : naming.filter((path) => codebase.scanOf(path).flags & (Flag.anchored | Flag.computedImport));
    const around = this.roaming.filter((path) => {
      const home = folderOf(path);
      const computes = codebase
        .scanOf(path)
        .mentions.some((it) => isComputed(it) && isTextFile(`x${it}`) === isTextFile(file));
      return (
        folderOf(file) === home ||
        (computes && isInside(file, folderOf(home))) ||
        (isInside(file, home) && !isBroadFolder(codebase, home))
      );
    });
    const modules = codebase.parsesEverything
      ? codebase.modules.filter((path) => !isInertFile(path))
      : [...new Set([...able, ...around])].sort();
    return modules.flatMap((path) => (path === file ? [] : this.reaching(this.usesIn(path), file)));
  }

  /** From other languages, workflows and manifests. */
  fromOutside(file: string): Reference[] {
    const words = [
      keyOf(file),
      ...foldersAbove(file)
        .filter((folder) => !isBroadFolder(this.codebase, folder))
        .map(nameOf),
    ];
    const mentions = new Set(words.flatMap((word) => this.outsideIndex().get(word) ?? []));
    const uses = Array.from(mentions, ({ from, path, line }): PlacedUse => {
      const matcher = new PathPattern(this.codebase, from, path, false);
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
    return uses.flatMap(({ matcher, span, user, purpose }) => {
      if (purpose === "write" || (purpose === "test" && matcher.fixed !== file)) return [];
      const reach = matcher.reach(file);
      if (
        reach === undefined ||
        (reach === "loose" && matcher.isVague && this.isWiredByImports(file, matcher, span.path))
      )
        return [];
      return [{ span, user, reach, purpose }];
    });
  }

  /** A folder of some such name, under an unknown base, is not a folder of the sources that are imported one by one. */
  private isWiredByImports(file: string, matcher: PathPattern, from: string): boolean {
    const { codebase } = this;
    const folder = folderOf(file);
    const isNextDoor = foldersAbove(from).some(
      (above) =>
        `${above}/${matcher.literalPath}/`.replace(/^\//, "").startsWith(`${folder}/`) && !isInside(from, folder),
    );
    if (isNextDoor && isTextFile(file)) return false;
    return (
      !isTextFile(file) ||
      codebase.filesIn(folder).some((sibling) => isTextFile(sibling) && codebase.modulesImporting(sibling).length > 0)
    );
  }

  private outsideIndex(): NonNullable<References["outsideByWord"]> {
    if (this.outsideByWord) return this.outsideByWord;
    this.outsideByWord = new Map();
    for (const from of this.codebase.productionFiles) {
      if (!isOutsideFile(from)) continue;
      for (const { path, line } of mentionsIn(this.codebase, from)) {
        const word = path.split("/").findLast((segment) => segment !== "" && !isComputed(segment));
        if (word !== undefined) addTo(this.outsideByWord, keyOf(word), { from, path, line });
      }
    }
    return this.outsideByWord;
  }
}
