import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { parseAssignments } from "../../src/cli/assignments.js";
import { flagsOf } from "../../src/cli/command.js";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { progressLine } from "../../src/cli/progress.js";
import { packageVersion } from "../../src/package-root.js";
import { promptwire } from "./support.js";

const parse = (line: string) => parseArguments(line.split(" ").filter(Boolean), 100);

describe("parsing", () => {
  it.each([
    ["", "check", []],
    ["src lib", "check", ["src", "lib"]],
    ["check check", "check", ["check"]],
    ["--quiet map 007 1e3", "map", ["007", "1e3"]],
    ["--rule a src --staged lib", "check", ["src", "lib"]],
    ["check -- --odd-name", "check", ["--odd-name"]],
    ["drift -- -x", "drift", ["-x"]],
  ])("reads %j as %s %j", async (line, name, operands) => {
    expect(await parse(line)).toMatchObject({ command: { name }, operands });
  });

  it("collects repeatable flags, lets the last of any other win, and keeps digits as text", async () => {
    expect(await parse("--rule a --rule b --format json --format sarif --since 0123456 --no-cache")).toMatchObject({
      flags: { rule: ["a", "b"], format: "sarif", since: "0123456", cache: false },
    });
  });

  it.each([
    ["explian gpt-5", '"explian" is neither a command nor a path. Did you mean explain?'],
    ["mpa", "Did you mean map?"],
    ["--fromat json", "unknown flag --fromat. Did you mean --format?"],
    ["--no-colour", "unknown flag --no-colour. Did you mean --no-color?"],
    ["--updateBaseline", "Did you mean --update-baseline?"],
    ["-z", "unknown flag -z. See promptwire check --help."],
    ["map --staged", "--staged belongs to check, not to map."],
    ["--format jsno", 'check has no format "jsno". Did you mean json?'],
    ["explain x --format sarif", 'explain has no format "sarif". Use text or json.'],
    ["--fail-on warnings", "Did you mean warning?"],
    ["--since", "--since needs a value."],
    ["--rule", "--rule needs a value."],
    ["--output=", "--output needs a value."],
    ["--no-output", "--output needs a value."],
    ["explain", "explain needs a model id"],
    ["drift", "drift needs the git ref"],
    ["explain a b=1", 'explain takes one target. Leave out "b=1".'],
    ["explain a#b --set depth", "--set takes name=value"],
    ["rules shadowed-rout", "Did you mean shadowed-route?"],
  ])("refuses %j in one line, with exit 2", async (line, message) => {
    const { code, stdout, stderr } = await promptwire(line.split(" "));
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/^promptwire: .*\n$/);
  });
});

describe("help", () => {
  it("names every command", async () => {
    const { code, stdout } = await promptwire(["--help"]);
    expect(code).toBe(0);
    for (const { name } of COMMANDS) expect(stdout).toContain(`promptwire ${name}`);
  });

  it.each(COMMANDS)("and the manual name every flag and format of $name", async (command) => {
    const manual = readFileSync(new URL("../../docs/commands.md", import.meta.url), "utf8");
    const { stdout } = await promptwire([command.name, "-h"]);
    for (const text of [stdout, manual]) {
      for (const flag of flagsOf(command)) expect(text).toMatch(new RegExp(`--(no-)?${flag}\\b`));
      for (const format of command.formats) expect(text).toContain(format);
    }
  });

  it("prints the version", async () => {
    expect(await promptwire(["--version"])).toEqual({ code: 0, stdout: `${packageVersion}\n`, stderr: "" });
  });
});

it("reads a --set value as JSON, as absent, or else as a string", () => {
  expect(parseAssignments(["a.b=2", 'tools=["read"]', "c=x=y", "d=", "e=undefined", 'f="2"', "g=null"])).toStrictEqual({
    "a.b": 2,
    tools: ["read"],
    c: "x=y",
    d: "",
    e: undefined,
    f: "2",
    g: null,
  });
});

it("shows progress only once a run is slow, on one line that it erases", () => {
  const written: string[] = [];
  let time = 0;
  const progress = progressLine({ write: (text) => written.push(text), columns: 12 }, () => time);
  progress.show("Listing");
  progress.clear();
  time = 5000;
  progress.show("Parsing\na very long name");
  progress.clear();
  expect(written).toEqual(["\r\u001b[KParsing\\na ", "\r\u001b[K"]);
});
