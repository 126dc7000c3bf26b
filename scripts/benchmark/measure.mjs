import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PEAK_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

/** Runs Node once. Exit code 1 means findings; anything else, or 1 with no report, is a failure and is not timed. */
export function runNode(args, { cwd, env } = {}) {
  const started = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, ["--require", PEAK_MEMORY, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 && (status !== 1 || stdout === "")) throw new Error(`node ${args.join(" ")} failed:\n${stderr}`);
  return { seconds, megabytes: Number(output[3]) / 1024, stdout };
}

/** Each run's median time and greatest memory. The runs take turns, so a busy spell weighs on all of them alike. */
export function compare(rounds, runs) {
  const samples = Object.keys(runs).map((name) => ({ name, results: [] }));
  for (let round = 0; round < rounds; round++) for (const { name, results } of samples) results.push(runs[name]());
  const summary = (results) => ({
    seconds: results.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.floor(rounds / 2)],
    megabytes: Math.max(...results.map(({ megabytes }) => megabytes)),
  });
  return Object.fromEntries(samples.map(({ name, results }) => [name, summary(results)]));
}
