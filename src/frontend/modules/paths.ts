// Paths here are relative to the root, which is the empty string.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its dot; empty if there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extensionOf(path).length);
}

/** A result that leaves the root starts with `..`, and so names no file. */
export function joinPath(folder: string, relative: string): string {
  let path = folder;
  for (const segment of relative.split("/")) {
    if (segment === ".." && path !== "" && nameOf(path) !== "..") path = folderOf(path);
    else if (segment !== "." && segment !== "") path = path === "" ? segment : `${path}/${segment}`;
  }
  return path;
}

/** The folders that hold a path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== "";) folders.push((folder = folderOf(folder)));
  return folders;
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && path[folder.length] === "/");
}

/** A URL's path as the disk spells it. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
