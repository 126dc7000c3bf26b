import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, lstatSync, openSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { replaceFile, writeAtomically } from "../../src/engine/storage/atomic-write.js";
import { Sandbox } from "../support/sandbox.js";

describe.skipIf(process.platform === "win32")("writing atomically", () => {
  it("replaces a file, keeps its mode and leaves nothing beside it", () => {
    const box = new Sandbox({ report: "old" });
    chmodSync(box.path("report"), 0o664);
    writeAtomically(box.path("report"), "new");
    expect(readFileSync(box.path("report"), "utf8")).toBe("new");
    expect(statSync(box.path("report")).mode & 0o777).toBe(0o664);
    expect(readdirSync(box.root)).toEqual(["report"]);
  });

  it("writes through a link, even one whose file is not there yet", () => {
    const box = new Sandbox({ "out/keep": "", link: { link: "out/report" } });
    for (const text of ["first", "second"]) {
      writeAtomically(box.path("link"), text);
      expect(readFileSync(box.path("out/report"), "utf8")).toBe(text);
    }
    expect(lstatSync(box.path("link")).isSymbolicLink()).toBe(true);
  });

  it("appends to an open descriptor instead of replacing its file", () => {
    const box = new Sandbox({ log: "before " });
    const descriptor = openSync(box.path("log"), "a");
    writeAtomically(`/dev/fd/${descriptor}`, "report");
    closeSync(descriptor);
    expect(readFileSync(box.path("log"), "utf8")).toBe("before report");
  });

  it("says what is wrong with the path, and leaves no temporary file", () => {
    const box = new Sandbox({ "folder/keep": "", loop: { link: "loop" } });
    expect(() => writeAtomically(box.path("folder"), "")).toThrow(/is a folder/);
    expect(() => writeAtomically(box.path("absent/report"), "")).toThrow(/folder does not exist/);
    expect(() => writeAtomically(box.path("loop"), "")).toThrow(/loops/);
    expect(() => replaceFile(box.path("folder"), "", {})).toThrow();
    expect(readdirSync(box.root).sort()).toEqual(["folder", "loop"]);
  });

  it("finishes the file when Ctrl-C comes during the write, and then ends by that signal", () => {
    const box = new Sandbox();
    const script = `
      import fs from "node:fs";
      import { syncBuiltinESMExports } from "node:module";
      fs.fsyncSync = () => process.kill(process.pid, "SIGINT");
      syncBuiltinESMExports();
      const { writeAtomically } = await import(${JSON.stringify(new URL("../../src/engine/storage/atomic-write.ts", import.meta.url))});
      writeAtomically(${JSON.stringify(box.path("report"))}, "whole");`;
    const { signal, stderr } = spawnSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
    expect([signal, String(stderr), readdirSync(box.root)]).toEqual(["SIGINT", "", ["report"]]);
    expect(readFileSync(box.path("report"), "utf8")).toBe("whole");
  });
});
