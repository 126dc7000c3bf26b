import {
  BATCH_RUNNERS,
  COMPILERS,
  COPY_COMMANDS,
  COPYING_WORDS,
  IDLE_COMMANDS,
  INTERPRETERS,
  LAUNCHERS,
  PACKING_SCRIPTS,
  PLAIN_BUILD_PACKAGES,
  SCRIPT_RUNNERS,
  type BuildTool,
} from "../../../knowledge/build-tools.js";
import { oneOf } from "../../../knowledge/words.js";
import { matcherOf } from "../../../snapshot/path-patterns.js";
import type { Codebase } from "../../modules/codebase.js";
import { isSource } from "../../modules/file-roles.js";
import { asObject, splitSpecifier, type JsonObject, type Package } from "../../modules/manifests.js";
import { isInside, joinPath } from "../../modules/paths.js";
import { importsIn, withoutCommentLines } from "../../modules/scan.js";

/** What a package's scripts do before it is packed. */
export interface Build {
  /** False if a step may do anything. The other fields then mean nothing. */
  isUnderstood: boolean;
  compiles: boolean;
  /** The paths and globs that it copies, from the root. */
  copies: string[];
  /** The scripts that it does not run, though a release may. */
  readonly otherScripts: string[];
}

const COPYING = new RegExp(`[cC]opy(?!right)|(?<![\\w-])-*${oneOf(COPYING_WORDS)}(?![\\w-])`);
const PREFIX = new RegExp(`^(?:(?:\\w+=\\S*|${oneOf(LAUNCHERS)}(?: -y| --yes)?)\\s+)+`);
const HOOK = /\bonSuccess"?:\s*(["'`])([^"'`\n]*)\1(?=\s*[,}\n])/g;
const CONFIG_EXTENSIONS = ["ts", "mts", "cts", "js", "mjs", "cjs", "json"];

class BuildReader implements Build {
  isUnderstood = true;
  compiles = false;
  readonly copies: string[] = [];
  private readonly scripts: JsonObject;
  private readonly seen = new Set<string>();

  constructor(
    private readonly codebase: Codebase,
    private readonly owner: Package,
  ) {
    this.scripts = asObject(owner.manifest.scripts);
    for (const name of PACKING_SCRIPTS) this.script(name);
  }

  get otherScripts(): string[] {
    return Object.entries(this.scripts).flatMap(([name, line]) => (this.seen.has(name) ? [] : String(line)));
  }

  private isNew(name: string): boolean {
    return this.seen.size < this.seen.add(name).size;
  }

  private script(name: string): void {
    for (const step of [`pre${name}`, name, `post${name}`]) {
      const line = this.scripts[step];
      if (typeof line === "string" && this.isNew(step)) this.commandLine(line);
    }
  }

  private commandLine(line: string): void {
    const commands = line.split(/&&|\|\||[;&\n]/).map((command) => command.trim().replace(PREFIX, ""));
    for (const [at, command] of commands.entries()) {
      const words = Array.from(command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), (it) => it[1] ?? it[2] ?? it[0]);
      if (words[0] === "cd" && this.isInnerPackage(words[1] ?? "") && !/\bcd /.test(commands.slice(at + 1).join()))
        return;
      if (words.length > 0 && (/[$`|>]/.test(command) || !this.command(words))) this.isUnderstood = false;
    }
  }

  /** What is run in there builds that package. */
  private isInnerPackage(path: string): boolean {
    const folder = joinPath(this.owner.folder, path);
    return (
      folder !== this.owner.folder &&
      isInside(folder, this.owner.folder) &&
      this.codebase.manifests.packages.has(folder)
    );
  }

  /** Each of these says whether the step was understood. */
  private command(words: string[]): boolean {
    const [program = "", ...rest] = words;
    const operands = rest.filter((word) => !word.startsWith("-"));
    if (IDLE_COMMANDS.includes(program)) return true;
    if (COPY_COMMANDS.includes(program)) {
      const sources = operands.slice(0, -1).map((source) => joinPath(this.owner.folder, source));
      this.copies.push(...sources);
      // These flags change what the operands mean.
      return sources.length > 0 && !rest.some((word) => /^(?:--cwd|--target|-t$|--files-from)/.test(word));
    }
    const tool = COMPILERS.find(({ commands }) => commands.some((it) => `${words.join(" ")} `.startsWith(`${it} `)));
    if (tool) return this.compiler(tool, rest);
    if (BATCH_RUNNERS.includes(program)) {
      const isNamed = matcherOf(operands);
      for (const name of Object.keys(this.scripts)) if (isNamed(name)) this.script(name);
      return operands.every((operand) => /^[\w:*-]+$/.test(operand));
    }
    const [target = "", ...more] = rest[0] === "run" ? rest.slice(1) : rest;
    if (INTERPRETERS.includes(program) && isSource(target)) return this.file(joinPath(this.owner.folder, target));
    if (!SCRIPT_RUNNERS.includes(program)) return false;
    // All but npm run an installed program if no script has the name.
    if (!Object.hasOwn(this.scripts, target)) return program !== "npm" && this.command([target, ...more]);
    this.script(target);
    return more.length === 0;
  }

  private compiler({ configs = [], manifestKey = "", copiesFolder }: BuildTool, words: string[]): boolean {
    const { folder, manifest } = this.owner;
    this.compiles = true;
    if (copiesFolder !== undefined) this.copies.push(joinPath(folder, `**/${copiesFolder}`));
    const given = words.flatMap(
      (word, at) => /^(?:-c|--config)[= ]([^-]\S*)/.exec(`${word} ${words[at + 1] ?? ""}`)?.[1] ?? [],
    );
    const found = configs
      .flatMap((name) => CONFIG_EXTENSIONS.map((extension) => `${name}.${extension}`))
      .filter((name) => this.codebase.snapshot.has(joinPath(folder, name)));
    return (
      this.settings(`${words.join(" ")} ${JSON.stringify(manifest[manifestKey] ?? "")}`) &&
      (given.length > 0 ? given : found).every((name) => this.file(joinPath(folder, name)))
    );
  }

  private settings(text: string): boolean {
    for (const [, , hook = ""] of text.matchAll(HOOK)) this.commandLine(hook);
    return !COPYING.test(text.replace(HOOK, ""));
  }

  /** A configuration or a script, which is understood if neither it nor what it imports can put a file in place. */
  private file(path: string): boolean {
    const { codebase } = this;
    if (!this.isNew(`/${path}`)) return true;
    const code = withoutCommentLines(codebase.textOf(path));
    const { specifiers, computed } = importsIn(code);
    this.compiles ||= /\b(?:build|buildSync|rollup)\(/.test(code);
    const isPlain = (specifier: string): boolean => {
      if (!specifier.startsWith("."))
        return PLAIN_BUILD_PACKAGES.includes(splitSpecifier(specifier.replace(/^node:/, "")).name);
      const imported = codebase.resolve(path, specifier);
      return specifier.endsWith(".json") || (imported !== undefined && this.file(imported));
    };
    return code.trim() !== "" && !computed && this.settings(code) && specifiers.every(isPlain);
  }
}

export function buildOf(codebase: Codebase, owner: Package): Build {
  return new BuildReader(codebase, owner);
}
