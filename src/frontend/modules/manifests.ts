import { addTo } from "../../model/groups.js";
import type { Snapshot } from "../../model/snapshot.js";
import { CompilerConfigs } from "./compiler-configs.js";
import { asObject, parseObject, type JsonObject } from "./json.js";
import { folderOf, joinPath, nameOf } from "./paths.js";

export { asObject, stringsIn, type JsonObject } from "./json.js";

export interface Package {
  folder: string;
  manifest: JsonObject;
}

const LINKED = /^(?:(?:file|link|portal):|workspace:(?=\.))(.*)/;
const RENAMED = /^(?:workspace|npm):((?:@[^/]+\/)?[a-z][^@]*)(?:@|$)/i;

/** The `package.json` and `tsconfig.json` files of a snapshot. */
export class Manifests {
  readonly packages = new Map<string, Package>();
  readonly configs: CompilerConfigs;
  private readonly byName = new Map<string, Package[]>();
  private readonly realNames = new Map<string, string>();
  private readonly dependencies = new Set<string>();
  private readonly byFolder = new Map<string, Package | undefined>();

  constructor(
    private readonly snapshot: Pick<Snapshot, "has" | "read">,
    files: readonly string[],
  ) {
    for (const path of files) if (nameOf(path) === "package.json") this.addPackage(path);
    this.configs = new CompilerConfigs(files, {
      read: (path) => this.readObject(path),
      placesOf: (specifier) => {
        const { name, subpath } = splitSpecifier(specifier);
        return this.packagesNamed(name).map(({ folder }) => joinPath(folder, subpath));
      },
    });
  }

  packageOf(path: string): Package | undefined {
    if (path === "") return undefined;
    const folder = folderOf(path);
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, this.packages.get(folder) ?? this.packageOf(folder));
    return this.byFolder.get(folder);
  }

  /** By its own name, or by the one that a dependent gives it. */
  packagesNamed(name: string): Package[] {
    return this.byName.get(name) ?? this.byName.get(this.realNames.get(name) ?? name) ?? [];
  }

  /** Whether any manifest lists the package as a dependency. */
  isDependency(name: string): boolean {
    return this.dependencies.has(name);
  }

  private readObject(path: string): JsonObject | undefined {
    if (!this.snapshot.has(path)) return undefined;
    const content = this.snapshot.read(path);
    return "text" in content ? parseObject(content.text) : {};
  }

  private packageAt(folder: string): Package {
    return { folder, manifest: this.readObject(joinPath(folder, "package.json")) ?? {} };
  }

  private addPackage(path: string): void {
    const found = this.packageAt(folderOf(path));
    this.packages.set(found.folder, found);
    if (typeof found.manifest.name === "string") addTo(this.byName, found.manifest.name, found);
    for (const [name, range] of dependenciesOf(found)) {
      const linked = LINKED.exec(range)?.[1];
      if (linked === undefined) this.dependencies.add(name);
      else addTo(this.byName, name, this.packageAt(joinPath(found.folder, linked)));
      const realName = RENAMED.exec(range)?.[1];
      if (realName !== undefined) this.realNames.set(name, realName);
    }
  }
}

export function dependenciesOf({ manifest }: Package): [name: string, range: string][] {
  return Object.entries(manifest)
    .flatMap(([key, table]) => (/dependencies$/i.test(key) ? Object.entries(asObject(table)) : []))
    .map(([name, range]) => [name, typeof range === "string" ? range : ""]);
}

/** Whether npm would take it, so that code outside the repository may import it. */
export function isPublished({ manifest }: Package): boolean {
  const { name, version, files, publishConfig } = manifest;
  return manifest.private !== true && name !== undefined && (version ?? files ?? publishConfig) !== undefined;
}

/** `@scope/name/a/b` as the package's name and `./a/b`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = /^(?:@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
  return { name, subpath: `.${specifier.slice(name.length)}` };
}
