import { addTo } from "../../model/groups.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { asObject, stringsIn, type JsonObject } from "./json.js";
import { folderOf, isInside, joinPath, nameOf } from "./paths.js";

/** What a `tsconfig.json` says of module names, with every path relative to the root. */
export interface CompilerConfig {
  path: string;
  baseUrl?: string;
  aliases: Record<string, string[]>;
  outDir?: string;
  rootDir?: string;
  rootDirs: string[];
  moduleSuffixes: string[];
  customConditions: string[];
  references: string[];
  /** Whether its `files`, `include` and `exclude` take a file in. */
  covers(file: string): boolean;
}

export interface ConfigSource {
  /** Undefined for a file that is not there. */
  read(path: string): JsonObject | undefined;
  /** Where a specifier that starts with the name of a package of the repository leads. */
  placesOf(specifier: string): string[];
}

/** Each setting, with the folder of the file that wrote it. */
type Written = Record<string, { value: unknown; folder: string } | undefined>;

const CONFIG_NAME = /^[tj]sconfig(?:\..+)?\.json$/;
const CONFIG_DIR = "${configDir}";

const isMain = (path: string): boolean => nameOf(path).split(".").length === 2;

/** The `tsconfig.json` and `jsconfig.json` files of a snapshot, and those beside them such as `tsconfig.app.json`. */
export class CompilerConfigs {
  private readonly pathsByFolder = new Map<string, string[]>();
  private readonly written = new Map<string, Written>();
  private readonly configs = new Map<string, CompilerConfig>();
  private readonly byFolder = new Map<string, CompilerConfig[]>();

  constructor(
    files: readonly string[],
    private readonly source: ConfigSource,
  ) {
    for (const path of files)
      if (path.endsWith(".json") && CONFIG_NAME.test(nameOf(path))) addTo(this.pathsByFolder, folderOf(path), path);
  }

  /** All that may apply in a folder, in the order that an editor tries: the nearest, its references, those beside it. */
  around(folder: string): CompilerConfig[] {
    let configs = this.byFolder.get(folder);
    if (!configs) {
      const own = this.pathsByFolder.get(folder) ?? [];
      const paths = new Set(own.filter(isMain).toReversed());
      for (const path of paths) for (const reference of this.config(path).references) paths.add(reference);
      const inherited = folder === "" ? [] : this.around(folderOf(folder));
      const near = [...paths, ...own].map((path) => this.config(path));
      configs = own.length === 0 ? inherited : [...new Set([...near, ...inherited])];
      this.byFolder.set(folder, configs);
    }
    return configs;
  }

  /** Those that bear on a file's imports. The ones that leave it out come last, since bundlers often ignore `include`. */
  of(file: string): CompilerConfig[] {
    const telling = this.around(folderOf(file)).filter(bearsOnImports);
    if (telling.length < 2) return telling;
    const owner = telling.find((config) => config.covers(file));
    const others = telling.filter((config) => config !== owner && isInside(file, folderOf(config.path)));
    return owner ? [owner, ...others] : others;
  }

  private config(path: string): CompilerConfig {
    let config = this.configs.get(path);
    if (config) return config;
    const written = this.settingsOf(path);
    const home = folderOf(path);
    const placed = (folder: string, to: string): string =>
      to.startsWith(CONFIG_DIR) ? joinPath(home, to.slice(CONFIG_DIR.length)) : joinPath(folder, to);
    const places = (key: string): string[] =>
      stringsIn(written[key]?.value).map((to) => placed(written[key]!.folder, to));
    const [baseUrl] = places("baseUrl");
    const aliases = Object.entries(asObject(written.paths?.value)).map(([alias, targets]): [string, string[]] => [
      alias,
      stringsIn(targets).map((to) => placed(baseUrl ?? written.paths!.folder, to)),
    ]);
    const included = written.include || written.files ? [...places("files"), ...places("include")] : [home];
    const patterns = [...included.map((it) => it || "**"), ...places("exclude").map((it) => `!${it}`)];
    let matches: ((file: string) => boolean) | undefined;
    config = {
      path,
      baseUrl,
      aliases: Object.fromEntries(aliases),
      outDir: places("outDir")[0],
      rootDir: places("rootDir")[0],
      rootDirs: places("rootDirs"),
      moduleSuffixes: stringsIn(written.moduleSuffixes?.value),
      customConditions: stringsIn(written.customConditions?.value),
      references: places("references").flatMap((place) => this.configAt([place]) ?? []),
      covers: (file) => (matches ??= matcherOf(patterns))(file),
    };
    this.configs.set(path, config);
    return config;
  }

  private settingsOf(path: string): Written {
    let written = this.written.get(path);
    if (written) return written;
    this.written.set(path, (written = {}));
    const { compilerOptions, extends: parents, ...listings } = this.source.read(path) ?? {};
    const folder = folderOf(path);
    for (const parent of stringsIn(parents)) {
      const found = this.configAt(parent.startsWith(".") ? [joinPath(folder, parent)] : this.source.placesOf(parent));
      // References are the one setting that is not inherited.
      if (found !== undefined) Object.assign(written, this.settingsOf(found), { references: undefined });
    }
    for (const [key, value] of Object.entries({ ...listings, ...asObject(compilerOptions) }))
      written[key] = { value, folder };
    return written;
  }

  private configAt(places: string[]): string | undefined {
    return places
      .flatMap((place) => [place, `${place}.json`, joinPath(place, "tsconfig.json")])
      .find((path) => path.endsWith(".json") && this.source.read(path) !== undefined);
  }
}

function bearsOnImports({ baseUrl, aliases, rootDirs, moduleSuffixes, customConditions }: CompilerConfig): boolean {
  for (const _ in aliases) return true;
  return baseUrl !== undefined || rootDirs.length + moduleSuffixes.length + customConditions.length > 0;
}
