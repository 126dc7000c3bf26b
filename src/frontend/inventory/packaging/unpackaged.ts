import { posix } from "node:path";
import { oneOf } from "../../../knowledge/words.js";
import { indexBy } from "../../../model/groups.js";
import type { UnpackagedPrompt } from "../../../model/packaging.js";
import type { Prompt } from "../../../model/prompt.js";
import type { Span } from "../../../model/span.js";
import { matcherOf } from "../../../snapshot/path-patterns.js";
import type { Codebase } from "../../modules/codebase.js";
import { isSource } from "../../modules/file-roles.js";
import { asObject, stringsIn, type Package } from "../../modules/manifests.js";
import { foldersAbove, isInside, joinPath, nameOf } from "../../modules/paths.js";
import { lineAt, withoutCommentLines } from "../../modules/scan.js";
import { wiringOf, type Wiring } from "../liveness/wiring.js";
import { MODULE_FOLDER } from "../paths/path-patterns.js";
import { lineSpan, type PlacedUse } from "../paths/references.js";
import { buildOf, type Build } from "./build.js";
import { mayBePacked } from "./packed.js";

/** Where a release may be put together outside a package's own scripts. */
const RELEASE_FILE =
  /(?:^|\/)(?:package\.json|Makefile|[Jj]ustfile|project\.json|\.github\/.*\.ya?ml|[^/]+\.sh|scripts?\/.*\.[cm]?[jt]s)$/;
const COPY_STEP = /\b(?:cp|cpSync|rsync|cpy|cpx|ncp)\b|[cC]opy/;

/** Many applications never say that they are private, so it takes a sign of publishing from the package's own folder. */
function goesToNpm({ snapshot }: Codebase, { folder, manifest }: Package): boolean {
  const { name, files, bin, publishConfig, engines, scripts } = manifest;
  if (!name || manifest.private || asObject(engines).vscode || asObject(publishConfig).directory) return false;
  return (
    Boolean(files ?? bin ?? publishConfig ?? asObject(scripts).prepublishOnly) ||
    snapshot.has(joinPath(folder, ".npmignore"))
  );
}

/** One package as it is installed. */
class Installed {
  private readonly build: Build;
  private readonly entries: string[];
  private readonly modules: Set<string>;
  private copySteps?: string[];

  constructor(
    private readonly codebase: Codebase,
    private readonly owner: Package,
    private readonly wiring: () => Wiring,
  ) {
    const { main, module, bin, exports } = owner.manifest;
    this.build = buildOf(codebase, owner);
    this.entries = stringsIn([main, module, bin, exports]).map((target) => joinPath(owner.folder, target));
    this.modules = new Set(this.entries.flatMap((entry) => codebase.resolver.fileAt(entry) ?? []));
    for (const path of this.modules)
      for (const imported of codebase.modulesImportedBy(path)) this.modules.add(imported);
  }

  faultOf({ span: { path }, loaders }: Prompt): UnpackagedPrompt | undefined {
    const readers = [...new Set(loaders.map(({ span }) => span.path))].filter((module) => this.modules.has(module));
    if (readers.length === 0 || !(this.build.isUnderstood || readers.every((it) => this.runsInPlace(it))))
      return undefined;
    const isBuilt = readers.every((module) => this.runsElsewhere(module));
    if (isBuilt && !this.build.compiles) return undefined;
    const isPacked = this.packs(path);
    const sources = this.topFolderOf(path);
    const isAmongSources = isBuilt && readers.every((module) => this.topFolderOf(module) === sources);
    const looksBesideBuild = isAmongSources && !readers.some((module) => this.spells(module, nameOf(sources)));
    if ((isPacked && !looksBesideBuild) || this.isCopied(path)) return undefined;

    const { references } = this.wiring();
    const uses = readers
      .flatMap((module) => references.usesIn(module))
      .filter((use) => references.reaching([use], path).length > 0);
    const isOwnRead = (use: PlacedUse): boolean =>
      use.pattern.startsWith(MODULE_FOLDER) &&
      use.purpose !== "import" &&
      references.reaching([use], path)[0]?.reach !== "loose";
    const [read] = uses.filter(isOwnRead).sort((a, b) => Number(b.purpose === "read") - Number(a.purpose === "read"));
    if (!read || (isPacked && !uses.every(isOwnRead)) || this.mayBeCopiedFromOutside(path)) return undefined;
    return {
      path,
      read: read.span,
      manifest: this.manifestSpan(),
      cause: looksBesideBuild ? "not-copied" : "left-out",
    };
  }

  private inPackage(path: string): string {
    return posix.relative(`/${this.owner.folder}`, `/${path}`);
  }

  private topFolderOf(path: string): string {
    return joinPath(this.owner.folder, this.inPackage(path).replace(/(?:^|\/)[^/]*$|\/.*/, ""));
  }

  /** Whether a module is shipped and run as it is, so that no build step bears on what it reads. */
  private runsInPlace(module: string): boolean {
    const programs = this.entries.filter(isSource);
    const isBeside = programs.some((entry) => isInside(entry, this.topFolderOf(module)));
    return isBeside && programs.every((entry) => this.codebase.snapshot.has(entry)) && this.packs(module);
  }

  /** Whether a module runs only as a built copy, outside the folder of its sources. */
  private runsElsewhere(module: string): boolean {
    const sources = this.topFolderOf(module);
    if (this.entries.some((entry) => isInside(entry, sources))) return false;
    return /\.[cm]?tsx?$/.test(module) || this.build.compiles;
  }

  private spells(module: string, folder: string): boolean {
    return new RegExp(`["'\`/]${oneOf([folder])}["'\`/]`).test(withoutCommentLines(this.codebase.textOf(module)));
  }

  private packs(path: string): boolean {
    const { folder, manifest } = this.owner;
    const files = Array.isArray(manifest.files) ? stringsIn(manifest.files) : undefined;
    return mayBePacked(this.inPackage(path), files, this.codebase.textOf(joinPath(folder, ".npmignore")));
  }

  private isCopied(path: string): boolean {
    const { copies } = this.build;
    return copies.includes("") || matcherOf(copies.flatMap((source) => [source, `${source}/**`]))(path);
  }

  /** Whether a workflow or another script has a step that copies the file, or a folder above it. */
  private mayBeCopiedFromOutside(path: string): boolean {
    const { codebase, owner } = this;
    const folders = foldersAbove(path).filter((folder) => !isInside(owner.folder, folder) && folder !== owner.folder);
    const naming = new RegExp(
      `(?<![\\w-])${oneOf([path, ...folders].map(nameOf))}/?(?:["'\`\\s]|(?<=/)[.*]+["'\\s/]|$)`,
    );
    const manifest = joinPath(owner.folder, "package.json");
    this.copySteps ??= [...codebase.productionFiles]
      .filter((file) => RELEASE_FILE.test(file) && !this.modules.has(file))
      .flatMap((file) => (file === manifest ? this.build.otherScripts : codebase.textOf(file).split("\n")))
      .filter((line) => COPY_STEP.test(line));
    return this.copySteps.some((step) => naming.test(step));
  }

  private manifestSpan(): Span {
    const path = joinPath(this.owner.folder, "package.json");
    const text = this.codebase.textOf(path);
    return lineSpan(path, lineAt(text, text.search(/"files"\s*:/)));
  }
}

/** The prompt files that published packages read by a path from their own code, and provably do not ship there. */
export function unpackagedPrompts(codebase: Codebase, prompts: readonly Prompt[]): UnpackagedPrompt[] {
  // A file that is imported goes into the bundle, and instructions for contributors are not meant to ship.
  const isReadFile = ({ span: { path }, convention }: Prompt): boolean =>
    !isSource(path) &&
    convention?.effect !== "adds" &&
    !/(?:^|\/)\./.test(path) &&
    codebase.modulesImporting(path).length === 0;
  const files = new Map(prompts.filter(isReadFile).map((prompt) => [prompt.span.path, prompt]));
  const reads = [...files.values()].flatMap((prompt) => {
    const owners = prompt.loaders.flatMap(
      ({ span }) => (isSource(span.path) && codebase.manifests.packageOf(span.path)) || [],
    );
    return [...new Set(owners)].map((owner) => ({ owner, prompt }));
  });
  let wiring: Wiring | undefined;
  return [...indexBy(reads, ({ owner }) => owner)].flatMap(([owner, own]) => {
    if (!goesToNpm(codebase, owner)) return [];
    const installed = new Installed(codebase, owner, () => (wiring ??= wiringOf(codebase, () => false)));
    return own.flatMap(({ prompt }) => installed.faultOf(prompt) ?? []);
  });
}
