import { agentSkills } from "./agent-skills.js";
import { amazonQ } from "./amazon-q.js";
import { anyAgent } from "./any-agent.js";
import { claudeCode } from "./claude-code.js";
import { cline } from "./cline.js";
import { codex } from "./codex.js";
import { continueDev } from "./continue-dev.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { geminiCli } from "./gemini-cli.js";
import { goose } from "./goose.js";
import type { Host } from "./host.js";
import { junie } from "./junie.js";
import { kiloCode } from "./kilo-code.js";
import { kiro } from "./kiro.js";
import { openClaw } from "./open-claw.js";
import { openHands } from "./open-hands.js";
import { opencode } from "./opencode.js";
import { pi } from "./pi.js";
import { qwenCode } from "./qwen-code.js";
import { rooCode } from "./roo-code.js";
import { windsurf } from "./windsurf.js";

/** The first host that has a place decides. */
export const HOSTS: readonly Host[] = [
  agentSkills,
  pi,
  claudeCode,
  opencode,
  geminiCli,
  qwenCode,
  openClaw,
  codex,
  cursor,
  copilot,
  continueDev,
  cline,
  rooCode,
  kiloCode,
  windsurf,
  kiro,
  amazonQ,
  junie,
  openHands,
  goose,
  anyAgent,
];
