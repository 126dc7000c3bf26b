import type { Death } from "../../../model/prompt.js";
import type { Remark } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { localNames, sightingsOf, type Sighting } from "../../modules/exposure.js";
import { isSource, isTest } from "../../modules/file-roles.js";
import { folderOf, foldersAbove, isInside, nameOf, withoutExtension } from "../../modules/paths.js";
import { filesNamedIn, importsIn, lineAt } from "../../modules/scan.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import type { ModuleLiveness } from "./module-liveness.js";
import { PathPattern } from "../paths/path-patterns.js";
import { lineSpan, type Reference } from "../paths/references.js";
import { usersAt, usersOf } from "./symbol-liveness.js";

// Tests and comments only word the reason, so the nearest files are enough.
const TESTS_SEARCHED = 100;
const MODULES_SEARCHED = 40;
const MOST_EVIDENCE = 3;

function offsetsOfWord(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!/[\w$]/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
  }
  return offsets;
}

function isInComment(text: string, offset: number): boolean {
  const before = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  if (text.lastIndexOf("\n/*", offset) > text.lastIndexOf("*/", offset)) return true;
  return /(?:^|\s)\/\/|^\s*\*|\/\*(?!.*\*\/)/.test(before);
}

/** Says why a prompt that is known to be dead is dead. */
export class Deaths {
  private tests?: string[];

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
    const comments = this.nearest(this.codebase.productionSources, path, MODULES_SEARCHED).flatMap((module) =>
      this.namesIn(module).some((it) => this.means(module, it, path)) ? this.comments(module, nameOf(path)) : [],
    );
    if (comments.length === 0) comments.push(...this.commentedOutUses(path));
    return { cause: comments.length > 0 ? "only-comments" : "unnamed", evidence: comments.slice(0, MOST_EVIDENCE) };
  }

  ofDeclaration(path: string, name: string): Death {
    const { codebase } = this;
    if (!this.modules.isLive(path)) return this.ofModule(path);
    const bindings = codebase.bindingsOf(path);
    const neighbours = bindings ? localNames(bindings, name).flatMap((dotted) => usersOf(bindings, dotted)) : [];
    const text = codebase.textOf(path);
    const near = neighbours.map((user) => ({
      user,
      span: lineSpan(path, lineAt(text, offsetsOfWord(text, user)[0] ?? 0)),
    }));
    const sightings = sightingsOf(codebase, path, name);
    const death =
      this.deadUsers([...near, ...this.holdersAt(sightings)]) ??
      this.unusedBindings(sightings) ??
      this.onlyTests(path, name);
    if (death) return death;
    const comments = [...new Set([path, ...codebase.modulesImporting(path)])].flatMap((module) =>
      this.comments(module, name),
    );
    return { cause: comments.length > 0 ? "only-comments" : "unnamed", evidence: comments.slice(0, MOST_EVIDENCE) };
  }

  private ofModule(path: string): Death {
    const importers = this.codebase.modulesImporting(path).filter((importer) => importer !== path);
    const evidence = importers.map((importer) => ({
      span: this.importSpan(importer, path),
      message: "imports its module, and is dead too",
    }));
    const tests = importers.length > 0 ? undefined : this.onlyTests(path);
    return {
      cause: tests ? "only-tests" : "dead-importer",
      evidence: tests?.evidence ?? evidence.slice(0, MOST_EVIDENCE),
      via: path,
    };
  }

  private importSpan(importer: string, path: string): Remark["span"] {
    const { codebase } = this;
    const specifier = codebase
      .scanOf(importer)
      .specifiers.find((it) => codebase.targetsOf(importer, it).includes(path));
    const text = codebase.textOf(importer);
    return lineSpan(importer, lineAt(text, text.indexOf(specifier ?? "")));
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
    return offsetsOfWord(text, word)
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
    const firstWord = `/${words[0]}.`;
    return codebase.productionSources
      .filter((module) => module.includes(firstWord) && isInside(path, folderOf(module)))
      .flatMap((module) => {
        const text = codebase.textOf(module);
        const offsets = Array.from(text.matchAll(stem), ({ index }) => index);
        if (offsets.length === 0 || !offsets.every((offset) => isInComment(text, offset))) return [];
        return [{ span: lineSpan(module, lineAt(text, offsets[0]!)), message: "named in a comment" }];
      });
  }

  private means(from: string, written: string, path: string): boolean {
    if (nameOf(written) !== nameOf(path)) return false;
    const resolved = this.codebase.resolve(from, written);
    return resolved === undefined
      ? new PathPattern(this.codebase, from, written, false).reach(path) !== undefined
      : resolved === path;
  }

  /** The files of its package that are most likely to speak of a path. */
  private nearest(files: readonly string[], path: string, count: number): string[] {
    const stem = withoutExtension(nameOf(path));
    const near = new Set(files.filter((file) => file.includes(`/${stem}.`)));
    const firstWord = `/${stem.split(/[-_.]/, 1)[0]}`;
    const home = `/${nameOf(folderOf(path))}/`;
    for (const folder of foldersAbove(path)) {
      const inside = files.filter((file) => isInside(file, folder));
      const likely = [firstWord, home, "rompt"].flatMap((part) => inside.filter((file) => file.includes(part)));
      for (const file of [...likely, ...inside]) if (near.size < count) near.add(file);
      if (near.size >= count || this.codebase.manifests.packages.has(folder)) break;
    }
    return [...near];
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
    this.tests ??= codebase.snapshot.paths.filter(
      (it) => !codebase.productionFiles.has(it) && isSource(it) && isTest(it),
    );
    for (const test of this.nearest(this.tests, path, TESTS_SEARCHED)) {
      const written = this.namesIn(test);
      const found = written.find((it) =>
        isSource(path) ? codebase.resolve(test, it) === path : this.means(test, it, path),
      );
      if (found === undefined) continue;
      const text = codebase.textOf(test);
      const offset = name === undefined ? text.indexOf(found) : offsetsOfWord(text, name)[0];
      if (offset !== undefined)
        return {
          cause: "only-tests",
          evidence: [{ span: lineSpan(test, lineAt(text, offset)), message: "used by this test" }],
        };
    }
    return undefined;
  }
}
