import type { MissingPrompt, Prompt } from "../../../model/prompt.js";
import { isTextFile } from "../../modules/file-roles.js";
import { splitSpecifier } from "../../modules/manifests.js";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { bareSpecifier, isRelative } from "../../modules/resolver.js";
import { WORKING_FOLDER } from "../paths/path-patterns.js";
import type { PlacedUse } from "../paths/references.js";
import { isHintedName } from "../text/prompt-signs.js";
import { isInPromptFolder, isOrdinaryText } from "./text-kinds.js";
import { modulesLoadingText } from "./text-reads.js";
import type { Wiring } from "../liveness/wiring.js";

interface Wanted extends Omit<MissingPrompt, "otherCase"> {
  /** The name that the code gives to the text. */
  name: string;
  isImport: boolean;
}

function unresolvedImports({ codebase, liveness }: Wiring): Wanted[] {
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
          !liveness.modules.mayBeUsedUnseen(path) &&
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

function unmetReads({ codebase, references, liveness }: Wiring): Wanted[] {
  const uses = modulesLoadingText(codebase).flatMap((path) => references.usesIn(path));
  const expected = new Set(
    uses.filter(({ purpose }) => purpose === "write" || purpose === "test").map(({ pattern }) => nameOf(pattern)),
  );
  const isThere = ({ matcher }: PlacedUse): boolean => matcher.namedFiles().some((path) => codebase.snapshot.has(path));
  const readOf = ({ matcher, expression }: PlacedUse): string => `${matcher.from}:${String(expression)}`;
  const working = new Set(uses.filter(isThere).map(readOf));
  return uses.flatMap((use) => {
    const { matcher, pattern, absence = "expected", typed } = use;
    const { span, user = "" } = use.origin ?? use;
    if (absence === "expected" || matcher.hasWildcard || !isTextFile(pattern) || expected.has(nameOf(pattern)))
      return [];
    if (isThere(use) || liveness.modules.mayBeUsedUnseen(span.path)) return [];
    // A type's member, or a failure that is only logged, counts where the same read finds other files.
    if ((typed || absence === "logged") && !working.has(readOf(use))) return [];
    const details = {
      span,
      name: user,
      isImport: false,
      ...(typed && { isFromType: true }),
      ...(absence === "logged" && { isLogged: true }),
    };
    if (matcher.fixed !== undefined) {
      // The path may be written for the place of the built file.
      const isBuiltElsewhere =
        !codebase.hasFolder(folderOf(matcher.fixed)) && codebase.resolver.endingIn(matcher.literalPath).length > 0;
      return isBuiltElsewhere ? [] : [{ ...details, wanted: matcher.fixed }];
    }
    // A path from the working folder is the user's own, unless it leads into a folder of this project's prompts.
    if (
      !/^[\w.]/.test(pattern.replace(`${WORKING_FOLDER}/`, "")) ||
      pattern.includes("..") ||
      /^\.\w/.test(matcher.literalPath)
    )
      return [];
    const wanted = foldersAbove(matcher.from)
      .map((folder) => joinPath(folder, matcher.literalPath))
      .find((path) => isInPromptFolder(matcher.literalPath) && codebase.hasFolder(folderOf(path)));
    return wanted === undefined ? [] : [{ ...details, wanted }];
  });
}

/** The imports and reads of prompt files that are not there. */
export function missingPrompts(
  wiring: Wiring,
  prompts: Prompt[],
  isConfigured: (path: string) => boolean,
): MissingPrompt[] {
  const { snapshot, unread } = wiring.codebase;
  const kindOf = (path: string): string => `${folderOf(path)}/${extensionOf(path)}`.toLowerCase();
  const kinds = new Set(
    prompts.filter(({ kind, status }) => kind === "file" && status !== "convention").map(({ id }) => kindOf(id)),
  );
  const absent = [...unresolvedImports(wiring), ...unmetReads(wiring)].filter(({ wanted, name, isImport }) => {
    if (wanted.startsWith("..") || isOrdinaryText(wanted)) return false;
    if (foldersAbove(wanted).some((folder) => unread.has(folder))) return false;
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
  const byFoldedCase = new Map(snapshot.paths.map((path) => [path.toLowerCase(), path]));
  const found = absent
    .filter(({ wanted }) => !ignored.has(wanted))
    .map(({ name, isImport, ...missing }): MissingPrompt => {
      const otherCase = byFoldedCase.get(missing.wanted.toLowerCase());
      return { ...missing, ...(otherCase !== undefined && { otherCase }) };
    });
  return [
    ...new Map(found.map((it) => [`${it.span.path}:${it.span.line}:${it.span.column}:${it.wanted}`, it])).values(),
  ];
}
