import { existsSync } from "node:fs";
import yargs, { type Argv } from "yargs";
import { PromptwireError } from "../model/errors.js";
import { packageVersion } from "../package-root.js";
import { list } from "../report/wording.js";
import type { Command } from "./command.js";
import { checkCommand } from "./commands/check.js";
import { driftCommand } from "./commands/drift.js";
import { explainCommand } from "./commands/explain.js";
import { mapCommand } from "./commands/map.js";
import { rulesCommand } from "./commands/rules.js";
import { FAIL_ON, FLAGS, type FlagName, type Flags } from "./flags.js";
import { suggestion } from "./suggestion.js";

export const COMMANDS: readonly Command[] = [checkCommand, explainCommand, mapCommand, driftCommand, rulesCommand];

/** Either a command to run, or the text that `--help` or `--version` asks for. */
export type Request = { command: Command; operands: string[]; flags: Flags } | { text: string };

const EPILOGUE = "Exit 0: nothing at or above --fail-on. Exit 1: findings. Exit 2: could not do the job.";

export function flagsOf(command: Command): FlagName[] {
  return ["format", "output", ...command.flags, "color", "quiet", "verbose"];
}

export async function parseArguments(args: readonly string[], width: number): Promise<Request> {
  let chosen: { command: Command; values: Record<string, unknown> } | undefined;
  let printed = "";
  const parser = yargs()
    .scriptName("promptwire")
    .locale("en")
    .wrap(width)
    .version(packageVersion)
    .alias("help", "h")
    .epilogue(EPILOGUE)
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    })
    .fail((message, error) => {
      const bare = /^Not enough arguments following: (.+)/.exec(message ?? "")?.[1];
      throw bare ? missingValue(bare) : new PromptwireError(`${message ?? error.message}. See promptwire --help.`);
    });
  for (const command of COMMANDS) {
    parser.command(
      command === checkCommand ? [command.name, "$0"] : command.name,
      command.summary,
      (builder) => declare(command, builder),
      (values) => void (chosen = { command, values }),
    );
  }
  await parser.parseAsync([...args], {}, (_error, _values, output) => void (printed = output));
  if (!chosen) return { text: `${printed}\n` };

  const { command, values } = chosen;
  const { _: words, $0: _script, ...flags } = values as { _: string[]; $0: string };
  const named = words[0] === command.name;
  const operands = named ? words.slice(1) : words;
  if (!named) await refuseMistypedCommand(operands[0]);
  await checkFlags(command, flags);
  checkOperands(command, operands);
  return { command, operands, flags: flags as Flags };
}

/** Operands are not declared to yargs, which would parse them again as flags and lose those after `--`. */
function declare(command: Command, builder: Argv): Argv {
  const { name, occurs, meaning } = command.operand;
  const operand = { once: `<${name}>`, optional: `[${name}]`, any: `[${name}…]` }[occurs];
  builder.usage(`$0 ${command.name} ${operand}\n\n${command.summary}\n${operand} is ${meaning}.`);
  for (const flag of flagsOf(command)) builder.option(flag, FLAGS[flag]);
  builder.describe("format", `Report format: ${list(command.formats, Infinity, "or")}`);
  for (const example of command.examples) builder.example(`$0 ${example}`, "");
  return builder;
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
    const takesValue = FLAGS[name as FlagName].type === "string";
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

function checkOperands({ name: command, operand, examples }: Command, operands: readonly string[]): void {
  if (operand.occurs === "once" && !operands[0]) {
    throw new PromptwireError(`${command} needs ${operand.meaning}, as in: promptwire ${examples[0]}`);
  }
  if (operand.occurs !== "any" && operands.length > 1) {
    throw new PromptwireError(`${command} takes one ${operand.name}. Leave out "${operands.slice(1).join(" ")}".`);
  }
}
