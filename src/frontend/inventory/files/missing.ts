import type { MissingPrompt, Prompt } from "../../../model/prompt.js";
import type { Span } from "../../../model/span.js";
import { isTextFile } from "../../modules/file-roles.js";
import { splitSpecifier } from "../../modules/manifests.js";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { bareSpecifier, isRelative } from "../../modules/resolver.js";
import { WORKING_FOLDER } from "../paths/path-patterns.js";
import { isHintedName } from "../text/prompt-signs.js";
import { isInPromptFolder, isOrdinaryText } from "./text-kinds.js";
import { modulesLoadingText } from "./text-reads.js";
import type { Wiring } from "../liveness/wiring.js";

interface Wanted {
  span: Span;
  wanted: string;
  /** The name that the code gives to the text. */
  name: string;
  isImport: boolean;
}

function unresolvedImports({ codebase }: Wiring): Wanted[] {
  return codebase.productionSources.flatMap((path) => {
    const isUnresolved = (it: string): boolean =>
      isTextFile(bareSpecifier(it)) && codebase.resolve(path, it) === undefined;
    if (!codebase.scanOf(path).specifiers.some(isUnresolved)) return [];
    return (codebase.bindingsOf(path)?.imports ?? []).flatMap(({ specifier, span, guarded, local, exported, user }) => {
      if (guarded || !isUnresolved(specifier)) return [];
      const [wanted] = codebase.resolver.places(path, bareSpecifier(specifier));
      if (wanted === undefined) return [];
      // A catch-all alias also matches the files of installed packages.
      const isOurs =
        isRelative(specifier) ||
        (codebase.hasFolder(folderOf(wanted)) &&
          codebase.targetsOf(path, specifier).length === 0 &&
          !isInstalled(specifier));
      return isOurs ? [{ span, wanted, name: local ?? exported ?? user ?? "", isImport: true }] : [];
    });
  });

  function isInstalled(specifier: string): boolean {
    const { name } = splitSpecifier(specifier);
    return codebase.manifests.isDependency(name) && codebase.manifests.packagesNamed(name).length === 0;
  }
}

function unmetReads({ codebase, references }: Wiring): Wanted[] {
  const uses = modulesLoadingText(codebase).flatMap((path) => references.usesIn(path));
  const expected = new Set(
    uses.filter(({ purpose }) => purpose === "write" || purpose === "test").map(({ pattern }) => nameOf(pattern)),
  );
  return uses.flatMap(({ matcher, pattern, purpose, optional, span, user = "" }) => {
    if (purpose !== "read" || optional || matcher.hasWildcard || !isTextFile(pattern) || expected.has(nameOf(pattern)))
      return [];
    if (matcher.namedFiles().some((path) => codebase.snapshot.has(path))) return [];
    if (matcher.fixed !== undefined) {
      // The path may be written for the place of the built file.
      const isBuiltElsewhere =
        !codebase.hasFolder(folderOf(matcher.fixed)) && codebase.resolver.endingIn(matcher.literalPath).length > 0;
      return isBuiltElsewhere ? [] : [{ span, wanted: matcher.fixed, name: user, isImport: false }];
    }
    // A path from the working folder is the user's own, unless it leads into a folder of this project's prompts.
    if (
      !/^[\w.]/.test(pattern.replace(`${WORKING_FOLDER}/`, "")) ||
      pattern.includes("..") ||
      /^\.\w/.test(matcher.literalPath)
    )
      return [];
    const wanted = foldersAbove(span.path)
      .map((folder) => joinPath(folder, matcher.literalPath))
      .find((path) => isInPromptFolder(matcher.literalPath) && codebase.hasFolder(folderOf(path)));
    return wanted === undefined ? [] : [{ span, wanted, name: user, isImport: false }];
  });
}

/** The imports and reads of prompt files that are not there. */
export function missingPrompts(
  wiring: Wiring,
  prompts: Prompt[],
  isConfigured: (path: string) => boolean,
): MissingPrompt[] {
  const { snapshot } = wiring.codebase;
  const kindOf = (path: string): string => `${folderOf(path)}/${extensionOf(path)}`.toLowerCase();
  const kinds = new Set(
    prompts.filter(({ kind, status }) => kind === "file" && status !== "convention").map(({ id }) => kindOf(id)),
  );
  const absent = [...unresolvedImports(wiring), ...unmetReads(wiring)].filter(({ wanted, name, isImport }) => {
    if (wanted.startsWith("..") || isOrdinaryText(wanted)) return false;
    const isNamedSo =
      isHintedName(name) || /prompt|description/i.test(`${nameOf(wanted)} ${name}`) || /\.prompty?$/.test(wanted);
    return (
      isNamedSo ||
      isInPromptFolder(wanted) ||
      isConfigured(wanted) ||
      kinds.has(kindOf(wanted)) ||
      (isImport && wanted.endsWith(".txt"))
    );
  });
  if (absent.length === 0) return [];
  const ignored = snapshot.ignored(absent.map(({ wanted }) => wanted));
  const found = absent
    .filter(({ wanted }) => !ignored.has(wanted))
    .map(({ span, wanted }): MissingPrompt => {
      const folded = wanted.toLowerCase();
      const otherCase = snapshot.paths.find((path) => path.length === wanted.length && path.toLowerCase() === folded);
      return { span, wanted, ...(otherCase !== undefined && { otherCase }) };
    });
  return [
    ...new Map(found.map((it) => [`${it.span.path}:${it.span.line}:${it.span.column}:${it.wanted}`, it])).values(),
  ];
}
