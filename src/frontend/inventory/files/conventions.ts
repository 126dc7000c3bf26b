import type { Host, Places } from "../../../knowledge/hosts/host.js";
import { HOSTS } from "../../../knowledge/hosts/index.js";
import type { Convention } from "../../../model/prompt.js";
import type { Codebase } from "../../modules/codebase.js";
import { stringsIn } from "../../modules/json.js";
import { isInside } from "../../modules/paths.js";

type Row = Convention & { place: string };

/** The longer of two places decides. */
function rowsOf(host: string, { replaces = [], adds = [], onDemand = [] }: Places): Row[] {
  const rows = (effect: Convention["effect"], places: string[]): Row[] =>
    places.map((place) => ({ place: `/${place}`, host, effect }));
  const all = [...rows("replaces", replaces), ...rows("adds", adds), ...rows("on-demand", onDemand)];
  return all.sort((a, b) => b.place.length - a.place.length);
}

const ROWS = HOSTS.flatMap((host) => rowsOf(host.name, host));
const FILE_NAMES = new Set(ROWS.map(({ place }) => place.slice(1)));
const HOST_FOLDER = /^(?:.*\/)?\.[\w-]+(?=\/)/;
/** Hosts that the table does not know tend to follow the same layout. */
const UNKNOWN_HOST = /(?:^|\/)\.([\w-]+)\/(rules|commands?|agents?|prompts?|skills?)\//;

/** Whether hosts load a file of this name wherever it stands. */
export function isConventionName(name: string): boolean {
  return FILE_NAMES.has(name);
}

/** For a file in a skill's folder, only the skill file itself is loaded by its place. */
export function conventionOf(path: string, inSkillFolder: boolean): Convention | undefined {
  const rooted = `/${path}`;
  const row = ROWS.find(({ place }) =>
    place.endsWith("/") ? !inSkillFolder && rooted.includes(place) : rooted.endsWith(place),
  );
  if (row) return { host: row.host, effect: row.effect };
  const [, host, folder] = (inSkillFolder ? null : UNKNOWN_HOST.exec(path)) ?? [];
  return host === undefined ? undefined : { host, effect: folder === "rules" ? "adds" : "on-demand" };
}

/** The `.claude`, `.github` or similar folder that a path lies in. */
export function hostFolderOf(path: string): string | undefined {
  return HOST_FOLDER.exec(path)?.[0];
}

/** The plugins and workspaces of hosts in the repository. */
export function bundlesOf(codebase: Codebase): { folder: string; host: Host }[] {
  return codebase.once("bundles", "", () =>
    HOSTS.flatMap((host) => {
      const { marker, keyword } = host.bundle ?? {};
      const ending = `/${marker}`;
      const marked =
        marker === undefined ? [] : [...codebase.productionFiles].filter((it) => it === marker || it.endsWith(ending));
      const packages = [...codebase.manifests.packages.values()].filter(
        ({ manifest }) => keyword !== undefined && stringsIn(manifest.keywords).includes(keyword),
      );
      const folders = [...marked.map((path) => path.slice(0, -ending.length)), ...packages.map(({ folder }) => folder)];
      return folders.map((folder) => ({ folder, host }));
    }),
  );
}

/** The convention by which a host loads a file of its plugin or workspace. */
export function conventionInBundle(codebase: Codebase, path: string): Convention | undefined {
  for (const { folder, host } of bundlesOf(codebase)) {
    if (!isInside(path, folder)) continue;
    const inner = folder === "" ? `/${path}` : path.slice(folder.length);
    const fits = ({ place }: Row): boolean => (place.endsWith("/") ? inner.startsWith(place) : inner === place);
    const row = rowsOf(host.name, host.bundle ?? {}).find(fits);
    if (row) return { host: row.host, effect: row.effect };
  }
  return undefined;
}
