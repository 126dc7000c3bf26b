import { existsSync } from "node:fs";
import yargs from "yargs";
import { PromptwireError } from "../model/errors.js";
import { packageVersion } from "../package-root.js";
import { list } from "../report/wording.js";
import { flagsOf, type Command } from "./command.js";
import { COMMANDS, DEFAULT_COMMAND } from "./commands/index.js";
import { FAIL_ON, FLAGS, type FlagName, type Flags } from "./flags.js";
import { suggestion } from "./suggestion.js";

/** Either a command to run, or the text that `--help` or `--version` asks for. */
export type Request = { command: Command; operands: string[]; flags: Flags } | { text: string };

export async function parseArguments(args: readonly string[], width: number): Promise<Request> {
  const { _: positional, $0: _script, help, h, version, ...flags } = split(args);
  const words = positional.map(String);
  const wordForHelp = words[0] === "help" && !existsSync("help");
  const named = COMMANDS.find(({ name }) => name === words[wordForHelp ? 1 : 0]);
  if (help || h || wordForHelp) return { text: await (await import("./help.js")).helpText(named, width) };
  if (version) return { text: `${packageVersion}\n` };

  const command = named ?? DEFAULT_COMMAND;
  const operands = named ? words.slice(1) : words;
  if (!named) await refuseMistypedCommand(operands[0]);
  await checkFlags(command, flags);
  checkOperands(command, operands);
  return { command, operands, flags: flags as unknown as Flags };
}

/** One pass with the flags of every command, so that a flag may stand before the command's name. */
function split(args: readonly string[]): { _: unknown[]; [flag: string]: unknown } {
  return yargs()
    .locale("en")
    .help(false)
    .version(false)
    .boolean(["help", "h", "version"])
    .options(FLAGS)
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    })
    .fail((message) => {
      const bare = /^Not enough arguments following: (.+)/.exec(message)?.[1];
      throw bare ? missingValue(bare) : new PromptwireError(`${message}. See promptwire --help.`);
    })
    .parseSync([...args]);
}

function missingValue(flag: string): PromptwireError {
  return new PromptwireError(`--${flag} needs a value. Write --${flag}=VALUE if the value starts with a dash.`);
}

/** `check` is the default, so a mistyped command would pass for one of its paths. */
async function refuseMistypedCommand(word: string | undefined): Promise<void> {
  if (word === undefined || /[./\\]/.test(word) || existsSync(word)) return;
  const nearest = await suggestion(
    word,
    COMMANDS.map(({ name }) => name),
  );
  if (nearest) throw new PromptwireError(`"${word}" is neither a command nor a path. ${nearest}`);
}

async function checkFlags(command: Command, flags: Record<string, unknown>): Promise<void> {
  const known: string[] = flagsOf(command);
  for (const [name, value] of Object.entries(flags)) {
    if (!known.includes(name)) throw await unknownFlag(command, name, value);
    const takesValue = FLAGS[name as FlagName].type === "string" && !(name === "baseline" && value === false);
    if (takesValue && [value].flat().some((item) => typeof item !== "string" || item === "")) throw missingValue(name);
  }
  await checkChoice(`${command.name} has no format`, flags.format, command.formats);
  await checkChoice("--fail-on has no level", flags["fail-on"], FAIL_ON);
}

async function unknownFlag(command: Command, name: string, value: unknown): Promise<PromptwireError> {
  const owners = COMMANDS.filter((other) => flagsOf(other).includes(name as FlagName)).map((other) => other.name);
  if (owners.length > 0) {
    return new PromptwireError(`--${name} belongs to ${list(owners)}, not to ${command.name}. Leave it out.`);
  }
  const dashes = value === false ? "--no-" : name.length === 1 ? "-" : "--";
  const nearest = await suggestion(name, [...flagsOf(command), "help", "version"], value === false ? "--no-" : "--");
  return new PromptwireError(`unknown flag ${dashes}${name}. ${nearest ?? `See promptwire ${command.name} --help.`}`);
}

async function checkChoice(complaint: string, value: unknown, choices: readonly string[]): Promise<void> {
  if (typeof value !== "string" || choices.includes(value)) return;
  const remedy = (await suggestion(value, choices)) ?? `Use ${list(choices, Infinity, "or")}.`;
  throw new PromptwireError(`${complaint} "${value}". ${remedy}`);
}

function checkOperands({ name: command, operand, takesPaths, examples }: Command, operands: readonly string[]): void {
  if (!operand) {
    if (operands.length > 0)
      throw new PromptwireError(`${command} takes only flags. Leave out "${operands.join(" ")}".`);
    return;
  }
  if (operand.occurs === "once" && !operands[0]) {
    throw new PromptwireError(`${command} needs ${operand.meaning}, as in: promptwire ${examples[0]}`);
  }
  if (operand.occurs !== "any" && !takesPaths && operands.length > 1) {
    throw new PromptwireError(`${command} takes one ${operand.name}. Leave out "${operands.slice(1).join(" ")}".`);
  }
}
