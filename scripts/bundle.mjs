import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

/** The text of one entry's bundle, followed by the licences of the packages that went into it. */
export async function bundle(entry, options) {
  const shared = { absWorkingDir: process.cwd(), bundle: true, metafile: true, write: false, logLevel: "warning" };
  const { metafile, outputFiles } = await build({ entryPoints: [entry], ...shared, ...options });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const notices = [...new Set(packages)].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
  );
  return [outputFiles[0].text, ...notices.map((notice) => `${notice.replace(/^/gm, "// ")}\n`)].join("\n");
}
