import type { Framework } from "../../knowledge/frameworks/framework.js";
import { FRAMEWORKS } from "../../knowledge/frameworks/index.js";
import { addTo } from "../../model/groups.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import type { Codebase } from "./codebase.js";
import { dependenciesOf, type Manifests } from "./manifests.js";
import { folderOf, isInside, nameOf, withoutExtension } from "./paths.js";

/** A folder that a framework builds. */
export interface Project {
  folder: string;
  framework: Framework;
}

function frameworksBy(key: "packages" | "markers"): Map<string, Framework[]> {
  const index = new Map<string, Framework[]>();
  for (const framework of FRAMEWORKS) for (const name of framework[key] ?? []) addTo(index, name, framework);
  return index;
}

export function projectsOf(manifests: Manifests, files: readonly string[]): Project[] {
  const projects = new Map<string, Project>();
  const add = (folder: string, frameworks: Framework[] = []): void => {
    for (const framework of frameworks) projects.set(`${folder}\0${framework.name}`, { folder, framework });
  };
  const [byPackage, byMarker] = [frameworksBy("packages"), frameworksBy("markers")];
  for (const found of manifests.packages.values())
    for (const [name] of dependenciesOf(found)) add(found.folder, byPackage.get(name));
  for (const path of files) {
    const frameworks = byMarker.get(withoutExtension(nameOf(path)));
    if (frameworks) add(folderOf(path), frameworks);
  }
  return [...projects.values()];
}

/** Those of the files that lie in a folder and fit places that count from it, with or without their extension. */
export function filesAt(files: Iterable<string>, folder: string, places: readonly string[] = []): string[] {
  if (places.length === 0) return [];
  const fits = matcherOf(places);
  const start = folder === "" ? 0 : folder.length + 1;
  const isThere = (path: string): boolean => fits(withoutExtension(path.slice(start))) || fits(path.slice(start));
  return [...files].filter((path) => isInside(path, folder) && isThere(path));
}

export function modulesAt({ projects, modules }: Codebase, kind: "entries" | "autoImports"): string[] {
  return projects.flatMap(({ folder, framework }) => filesAt(modules, folder, framework[kind]));
}
