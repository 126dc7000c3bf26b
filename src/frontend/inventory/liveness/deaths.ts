import { indexBy } from "../../../model/groups.js";
import type { Death } from "../../../model/prompt.js";
import type { Remark, Span } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { localNames, sightingsOf, usersOf, wordsOf, type Sighting } from "../../modules/exposure.js";
import { isSource, isTest } from "../../modules/file-roles.js";
import { folderOf, foldersAbove, isInside, nameOf, withoutExtension } from "../../modules/paths.js";
import { filesNamedIn, importsIn, lineAt } from "../../modules/scan.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import type { ModuleLiveness } from "./module-liveness.js";
import { PathPattern } from "../paths/path-patterns.js";
import { lineSpan, type Reference } from "../paths/references.js";
import { usersAt } from "./symbol-liveness.js";

// Tests and comments only word the reason, so the nearest files are enough.
const SEARCHED = { tests: 100, modules: 40 };
const MOST_EVIDENCE = 3;

const firstWordOf = (path: string): string => nameOf(path).split(/[-_.]/, 1)[0] ?? "";

/** The line on which a module's text imports a file. */
export function importLine(codebase: Codebase, importer: string, path: string): Span {
  const specifiers = codebase.once("specifiers", importer, () => {
    const pairs = codebase
      .scanOf(importer)
      .specifiers.flatMap((it) => codebase.targetsOf(importer, it).map((to) => [to, it] as const));
    return new Map(pairs.reverse());
  });
  const text = codebase.textOf(importer);
  return lineSpan(importer, lineAt(text, text.indexOf(specifiers.get(path) ?? "")));
}

/** How far back a comment is taken to start. */
const LONGEST_COMMENT = 20_000;

function isInComment(text: string, offset: number): boolean {
  const earlier = text.slice(Math.max(0, offset - LONGEST_COMMENT), offset);
  if (earlier.lastIndexOf("\n/*") > earlier.lastIndexOf("*/")) return true;
  return /(?:^|\s)\/\/|^\s*\*|\/\*(?!.*\*\/)/.test(earlier.slice(earlier.lastIndexOf("\n") + 1));
}

/** Says why a prompt that is known to be dead is dead. */
export class Deaths {
  constructor(
    private readonly codebase: Codebase,
    private readonly modules: ModuleLiveness,
  ) {}

  ofFile(path: string, references: Reference[]): Death {
    const sightings = sightingsOf(this.codebase, path, "default");
    const holders = references.map(({ span, user = MODULE_BODY }) => ({ span, user }));
    const death =
      this.deadUsers([...this.holdersAt(sightings), ...holders]) ??
      this.unusedBindings(sightings) ??
      this.onlyTests(path);
    if (death) return death;
    const comments = this.nearest("modules", path).flatMap((module) =>
      this.spellingOf(path, module) !== undefined ? this.comments(module, nameOf(path)) : [],
    );
    if (comments.length === 0) comments.push(...this.commentedOutUses(path));
    return { cause: comments.length > 0 ? "only-comments" : "unnamed", evidence: comments.slice(0, MOST_EVIDENCE) };
  }

  ofDeclaration(path: string, name: string): Death {
    const { codebase } = this;
    if (!this.modules.isLive(path)) return codebase.once("dead-module", path, () => this.ofModule(path));
    const bindings = codebase.bindingsOf(path);
    const neighbours = bindings ? localNames(bindings, name).flatMap((dotted) => usersOf(bindings, dotted)) : [];
    const text = codebase.textOf(path);
    const near = neighbours.map((user) => ({
      user,
      span: lineSpan(path, lineAt(text, this.offsetsOf(path, user)[0] ?? 0)),
    }));
    const sightings = sightingsOf(codebase, path, name);
    const death =
      this.deadUsers([...near, ...this.holdersAt(sightings)]) ??
      this.unusedBindings(sightings) ??
      this.onlyTests(path, name);
    if (death) return death;
    const comments = [...new Set([path, ...codebase.modulesImporting(path).slice(0, SEARCHED.modules)])].flatMap(
      (module) => this.comments(module, name),
    );
    return { cause: comments.length > 0 ? "only-comments" : "unnamed", evidence: comments.slice(0, MOST_EVIDENCE) };
  }

  private ofModule(path: string): Death {
    const importers = this.codebase.modulesImporting(path).filter((importer) => importer !== path);
    const evidence = importers.map((importer) => ({
      span: importLine(this.codebase, importer, path),
      message: "imports its module, and is dead too",
    }));
    const tests = importers.length > 0 ? undefined : this.onlyTests(path);
    return {
      cause: tests ? "only-tests" : "dead-importer",
      evidence: tests?.evidence ?? evidence.slice(0, MOST_EVIDENCE),
      via: path,
    };
  }

  private offsetsOf(path: string, word: string): number[] {
    return Array.from(wordsOf(this.codebase, path).places(word), ([, offset]) => offset);
  }

  private holdersAt(sightings: Sighting[]): { span: Remark["span"]; user: string }[] {
    return sightings.flatMap((sighting) => {
      const span = sighting.through?.span ?? lineSpan(sighting.path);
      return usersAt(this.codebase, sighting).map((user) => ({ span, user }));
    });
  }

  private deadUsers(holders: { span: Remark["span"]; user: string }[]): Death | undefined {
    const [first] = holders;
    if (!first) return undefined;
    const { path } = first.span;
    const name = this.modules.isLive(path) && first.user !== MODULE_BODY ? first.user : undefined;
    const tests = this.onlyTests(path, name);
    const places = new Map(holders.map(({ span, user }) => [`${span.path}:${span.line}`, { span, user }]));
    const evidence = Array.from(places.values(), ({ span, user }) => ({
      span,
      message: this.modules.isLive(span.path) ? `used by ${user}, which is dead` : "loaded here, in a dead module",
    })).slice(0, MOST_EVIDENCE);
    const via = name === undefined ? path : `${path}#${name}`;
    return { cause: tests ? "only-tests" : "dead-importer", evidence: [...evidence, ...(tests?.evidence ?? [])], via };
  }

  private unusedBindings(sightings: Sighting[]): Death | undefined {
    // A namespace import sees every export, and says nothing of this one.
    const imports = sightings.flatMap(({ through }) =>
      through?.local && through.imported !== "*" ? [{ ...through, local: through.local }] : [],
    );
    if (imports.length === 0) return undefined;
    const evidence = imports.flatMap(({ span, local }) => [
      { span, message: `imported as ${local}, which is never used` },
      ...this.comments(span.path, local).slice(0, 1),
    ]);
    return {
      cause: evidence.length > imports.length ? "only-comments" : "unused-binding",
      evidence: evidence.slice(0, MOST_EVIDENCE),
    };
  }

  private comments(module: string, word: string): Remark[] {
    const text = this.codebase.textOf(module);
    return this.offsetsOf(module, word)
      .filter((offset) => isInComment(text, offset))
      .slice(0, MOST_EVIDENCE)
      .map((offset) => ({ span: lineSpan(module, lineAt(text, offset)), message: "named in a comment" }));
  }

  /** Code that was commented out when its import was deleted still spells `plan-enter.txt` as `planEnter`. */
  private commentedOutUses(path: string): Remark[] {
    const { codebase } = this;
    const words = withoutExtension(nameOf(path)).match(/[a-z\d]+/gi) ?? [];
    if (words.length < 2) return [];
    const stem = new RegExp(words.join("[-_]?"), "gi");
    return this.nearest("modules", path)
      .filter((module) => nameOf(module).startsWith(`${words[0]}.`) && isInside(path, folderOf(module)))
      .flatMap((module) => {
        const text = codebase.textOf(module);
        const offsets = Array.from(text.matchAll(stem), ({ index }) => index);
        if (offsets.length === 0 || !offsets.every((offset) => isInComment(text, offset))) return [];
        return [{ span: lineSpan(module, lineAt(text, offsets[0]!)), message: "named in a comment" }];
      });
  }

  private means(from: string, written: string, path: string): boolean {
    const resolved = this.codebase.resolve(from, written);
    return resolved === undefined
      ? new PathPattern(this.codebase, from, written, false).reach(path) !== undefined
      : resolved === path;
  }

  /** The files of its package that are most likely to speak of a path: those named like it, then those around it. */
  private nearest(among: keyof typeof SEARCHED, path: string): string[] {
    const { codebase } = this;
    const { files, byWord } = codebase.once("death-candidates", among, () => {
      const isTestSource = (it: string): boolean => !codebase.productionFiles.has(it) && isSource(it) && isTest(it);
      const files = among === "tests" ? codebase.snapshot.paths.filter(isTestSource) : codebase.productionSources;
      return { files, byWord: indexBy(files, firstWordOf) };
    });
    const around = codebase.once(`${among}-around`, folderOf(path), () => {
      const near = new Set<string>();
      for (const folder of foldersAbove(path)) {
        const inside = files.filter((file) => isInside(file, folder));
        const likely = [`/${nameOf(folderOf(path))}/`, "rompt"].flatMap((part) =>
          inside.filter((it) => it.includes(part)),
        );
        for (const file of [...likely, ...inside]) if (near.size < SEARCHED[among]) near.add(file);
        if (near.size >= SEARCHED[among] || codebase.manifests.packages.has(folder)) break;
      }
      return [...near];
    });
    const alike = (byWord.get(firstWordOf(path)) ?? []).slice(0, SEARCHED[among]);
    const stem = `/${withoutExtension(nameOf(path))}.`;
    return [...new Set([...alike.filter((it) => it.includes(stem)), ...alike, ...around])];
  }

  /** What a file's text, comments included, spells that may be the path. */
  private spellingOf(path: string, file: string): string | undefined {
    const keyOf = (it: string): string => (isSource(path) ? (this.codebase.resolve(file, it) ?? "") : nameOf(it));
    const spellings = this.codebase.once(isSource(path) ? "by-target" : "by-name", file, () =>
      indexBy(this.namesIn(file), keyOf),
    );
    return isSource(path)
      ? spellings.get(path)?.[0]
      : spellings.get(nameOf(path))?.find((it) => this.means(file, it, path));
  }

  /** Every specifier and file name in a file, comments included. */
  private namesIn(path: string): string[] {
    return this.codebase.remember("names", path, () => {
      const text = this.codebase.textOf(path);
      const { specifiers, ends } = importsIn(text);
      return [...new Set([...specifiers, ...filesNamedIn(text, ends).map((it) => it.path)])];
    });
  }

  private onlyTests(path: string, name?: string): Death | undefined {
    const { codebase } = this;
    for (const test of this.nearest("tests", path)) {
      const found = this.spellingOf(path, test);
      if (found === undefined) continue;
      const text = codebase.textOf(test);
      const offset = name === undefined ? text.indexOf(found) : this.offsetsOf(test, name)[0];
      if (offset !== undefined)
        return {
          cause: "only-tests",
          evidence: [{ span: lineSpan(test, lineAt(text, offset)), message: "used by this test" }],
        };
    }
    return undefined;
  }
}
