import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { compileFromCache, compileWhole, readBundle, type Bundle } from "../../src/launcher/code-cache.js";
import { storeForCode } from "../../src/launcher/user-store.js";
import { Sandbox } from "../support/sandbox.js";

afterEach(() => void vi.unstubAllEnvs());

const bundleOf = (source: string) => readBundle(new Sandbox({ "cli.js": source }).path("cli.js"));

describe("a code cache", () => {
  let bundle: Bundle, cache: Buffer;
  beforeEach(() => void ({ cache } = compileWhole((bundle = bundleOf("(() => 1 + 2)")))));

  it("runs its own bundle", () => {
    const script = compileFromCache(bundle, cache)!;
    expect([script.cachedDataRejected, script.runInThisContext()()]).toEqual([false, 3]);
  });

  it("is refused for another source of the same length, which is all that V8 compares", () => {
    expect(compileFromCache(bundleOf("(() => 1 + 3)"), cache)).toBeUndefined();
  });

  it("is refused when absent, cut short or altered", () => {
    const altered = Buffer.from(cache);
    altered[altered.length - 9]! ^= 1;
    for (const damaged of [undefined, Buffer.alloc(0), cache.subarray(0, -1), altered]) {
      expect(compileFromCache(bundle, damaged)).toBeUndefined();
    }
  });
});

describe("the user's cache holds code", () => {
  const storeIn = (folder: string, ...args: string[]) => {
    vi.stubEnv("PROMPTWIRE_CACHE_DIR", folder);
    return storeForCode(args, "build");
  };

  it("when it lies apart from all that could be analysed, and caching is on", () => {
    const [cache, repository] = [new Sandbox().root, new Sandbox().root];
    expect(storeIn(cache, "check", repository)?.folder).toBe(cache);
    expect(storeIn(cache, "check", repository, "--no-cache")).toBeUndefined();
  });

  it.each([".git/HEAD", "package.json"])("never under a folder that has %s", (marker) => {
    expect(storeIn(new Sandbox({ [marker]: "" }).path("deep/cache"))).toBeUndefined();
  });

  it("never under the working folder, or under what an argument names", () => {
    const box = new Sandbox({ "a.txt": "" });
    for (const args of [[box.root], [`--root=${box.root}`], [box.path("a.txt")]]) {
      expect(storeIn(box.path("cache"), "check", ...args)).toBeUndefined();
    }
    expect(storeIn(join(process.cwd(), "cache"))).toBeUndefined();
  });
});
