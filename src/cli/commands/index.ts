import type { Command } from "../command.js";
import { checkCommand } from "./check.js";
import { driftCommand } from "./drift.js";
import { explainCommand } from "./explain.js";
import { initCommand } from "./init.js";
import { lspCommand } from "./lsp.js";
import { mapCommand } from "./map.js";
import { renderCommand } from "./render.js";
import { rulesCommand } from "./rules.js";

export const COMMANDS: readonly Command[] = [
  checkCommand,
  renderCommand,
  explainCommand,
  mapCommand,
  driftCommand,
  rulesCommand,
  initCommand,
  lspCommand,
];
export const DEFAULT_COMMAND: Command = checkCommand;
