import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { pathInside, realPlace, scopeOf } from "../engine/session/scope.js";
import { findRoot } from "../snapshot/open.js";

export interface Place {
  root: string;
  /** From the root. */
  path: string;
}

/** Turns the editor's URIs into paths of repositories, and back. The editor may reach a folder through a link. */
export class Places {
  folders: string[] = [];
  readonly #known = new Map<string, Place | undefined>();
  readonly #spellings = new Map<string, string>();

  constructor(private readonly givenRoot: string | undefined) {}

  /** Undefined for what is no file of a repository, such as a buffer without a name. */
  of(uri: string): Place | undefined {
    if (!this.#known.has(uri)) {
      const file = fileOf(uri);
      const root = file === undefined ? undefined : this.#rootOf(file);
      const path = root === undefined ? undefined : pathInside(root, file!);
      const place = root === undefined || path === undefined ? undefined : { root, path };
      this.#known.set(uri, place);
      if (place) this.#spellings.set(join(place.root, place.path), uri);
    }
    return this.#known.get(uri);
  }

  uriOf(root: string, path: string): string {
    const file = resolve(root, path);
    const throughFolders = this.#folderPaths().flatMap((folder) => {
      const inside = pathInside(realPlace(folder), file);
      return inside === undefined ? [] : [join(folder, inside)];
    });
    return this.#spellings.get(file) ?? pathToFileURL(throughFolders[0] ?? file).href;
  }

  /** As on the command line, it is the git top level. Outside git it is the editor's folder, or the file's package. */
  #rootOf(file: string): string | undefined {
    if (this.givenRoot !== undefined) return scopeOf({ root: this.givenRoot }).root;
    if (/[\\/](?:node_modules|\.git)[\\/]/.test(file)) return undefined;
    let existing = file;
    while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
    const { root, git } = findRoot(existing);
    if (git) return root;
    const folder = this.#folderPaths()
      .map(realPlace)
      .find((it) => pathInside(it, file) !== undefined);
    if (folder !== undefined) return folder;
    for (let above = root; dirname(above) !== above; above = dirname(above)) {
      if (existsSync(join(above, "package.json"))) return above;
    }
    return undefined;
  }

  #folderPaths(): string[] {
    return this.folders.flatMap((uri) => fileOf(uri) ?? []);
  }
}

function fileOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}
