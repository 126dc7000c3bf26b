import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { folderForCode } from "../../src/launcher/code-folder.js";
import { Sandbox } from "../support/sandbox.js";

afterEach(() => void vi.unstubAllEnvs());

describe("the user's cache holds code", () => {
  const folderIn = (folder: string, ...args: string[]) => {
    vi.stubEnv("PROMPTWIRE_CACHE_DIR", folder);
    return folderForCode(args);
  };

  it("when it lies apart from all that could be analysed, and caching is on", () => {
    const [cache, repository] = [new Sandbox().root, new Sandbox().root];
    expect(folderIn(cache, "check", repository)).toBe(join(cache, "code"));
    expect(folderIn(cache, "check", repository, "--no-cache")).toBeUndefined();
  });

  it.each([".git/HEAD", "package.json"])("never under a folder that has %s", (marker) => {
    expect(folderIn(new Sandbox({ [marker]: "" }).path("deep/cache"))).toBeUndefined();
  });

  it("never under the working folder, or under what an argument names", () => {
    const box = new Sandbox({ "a.txt": "" });
    for (const args of [[box.root], [`--root=${box.root}`], [box.path("a.txt")]]) {
      expect(folderIn(box.path("cache"), "check", ...args)).toBeUndefined();
    }
    expect(folderIn(join(process.cwd(), "cache"))).toBeUndefined();
  });
});
