import yargs from "yargs";
import { list } from "../report/wording.js";
import { flagsOf, type Command } from "./command.js";
import { COMMANDS, DEFAULT_COMMAND } from "./commands/index.js";
import { FLAGS } from "./flags.js";

const EXIT_CODES = "Exit 0: nothing at or above --fail-on. Exit 1: findings. Exit 2: could not do the job.";

/** One command's help. With no command, the list of them and the flags of the default one. */
export async function helpText(named: Command | undefined, width: number): Promise<string> {
  const command = named ?? DEFAULT_COMMAND;
  const help = yargs().scriptName("promptwire").locale("en").wrap(width).alias("help", "h").epilogue(EXIT_CODES);
  if (named) {
    const meaning = named.operand ? `\n${operandOf(named)} is ${named.operand.meaning}.` : "";
    help.usage(`$0 ${synopsis(named)}\n\n${named.summary}.${meaning}`);
  } else {
    help.usage(
      `$0 [command] [flags]\n\nWorks out which prompt text reaches which model. The default command is ${command.name}.`,
    );
    for (const each of COMMANDS) help.command(synopsis(each), each.summary);
  }
  for (const flag of flagsOf(command)) help.option(flag, FLAGS[flag]);
  help.describe("format", `Report format: ${list(command.formats, Infinity, "or")}`);
  for (const example of command.examples) help.example(`$0 ${example}`, "");
  return `${await help.getHelp()}\n`;
}

function synopsis(command: Command): string {
  return `${command.name} ${operandOf(command)}${command.takesPaths ? " [path..]" : ""}`.trimEnd();
}

function operandOf({ operand }: Command): string {
  if (!operand) return "";
  const { name, occurs } = operand;
  return { once: `<${name}>`, optional: `[${name}]`, any: `[${name}..]` }[occurs];
}
