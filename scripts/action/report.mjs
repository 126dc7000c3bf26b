// The Action's report on a pull request: what it does to each model, in the job summary or in a comment.
// Only the check fails the job, so whatever goes wrong here is a warning.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PullRequest } from "./comment.mjs";

const BIN = fileURLToPath(new URL("../../dist/src/cli/bin.js", import.meta.url));
const { env } = process;
const path = env.INPUT_PATH || ".";

function warn(message) {
  console.log(`::warning title=promptwire::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** The checkout is a merge with the branch as it is now, which may be past the commit that the event names. */
function baseOf(pullRequest) {
  const branch = `origin/${pullRequest.base?.ref ?? env.GITHUB_BASE_REF}`;
  const hasBranch = spawnSync("git", ["-C", path, "rev-parse", "--verify", "--quiet", branch]).status === 0;
  return env.INPUT_SINCE || (hasBranch ? branch : (pullRequest.base?.sha ?? branch));
}

function drift(base, format) {
  const files = Object.entries({ config: env.INPUT_CONFIG, models: env.INPUT_MODELS }).filter(([, file]) => file);
  const flags = [`--format=${format}`, "--fail-on=never", ...files.map(([name, file]) => `--${name}=${file}`)];
  const args = [BIN, "drift", ...flags, "--", base, resolve(path)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) throw new Error(stderr.replace(/^promptwire: /gm, "").trim());
  return stdout;
}

function hasNews({ models, prompts, moved, segments, findings }) {
  return [models, prompts, moved, segments, findings.introduced, findings.fixed].some((some) => some.length > 0);
}

async function comment({ number }, markdown, isNews) {
  const api = env.GITHUB_API_URL || "https://api.github.com";
  const pullRequest = new PullRequest({ api, token: env.INPUT_TOKEN, repository: env.GITHUB_REPOSITORY, number });
  // Each path that a workflow reports on has a comment of its own.
  await pullRequest.keepComment(`<!-- promptwire drift ${encodeURIComponent(path)} -->`, markdown, isNews);
}

async function report(pullRequest) {
  const wantsComment = env.INPUT_COMMENT === "true";
  if (!wantsComment && env.INPUT_SUMMARY === "false") return;
  const base = baseOf(pullRequest);
  const markdown = drift(base, "markdown");
  if (wantsComment) {
    try {
      return await comment(pullRequest, markdown, hasNews(JSON.parse(drift(base, "json"))));
    } catch (error) {
      warn(`The report is in the job summary, because the comment could not be written: ${error.message}.`);
    }
  }
  if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, markdown);
}

try {
  const event = existsSync(env.GITHUB_EVENT_PATH ?? "") ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {};
  if (event.pull_request) await report({ number: event.number, ...event.pull_request });
} catch (error) {
  warn(`What this pull request does to the models could not be reported. ${error.message}`);
}
