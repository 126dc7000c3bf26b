// Analyses repositories with the text prefilter and without it, and lists what only one of the two runs sees.
import { lint, repositoriesGiven } from "./corpus/analysis.mjs";

function factsOf({ model, findings }) {
  return new Set([
    ...findings.map(({ severity, rule, path, line }) => `${severity} ${rule} ${path}:${line}`),
    ...model.prompts.map(({ status, id }) => `${status} prompt ${id}`),
    ...model.routers.map(({ id }) => `router ${id}`),
  ]);
}

for (const { root, snapshot } of repositoriesGiven("corpus:prefilter")) {
  const filtered = factsOf(lint(snapshot));
  const whole = factsOf(lint(snapshot, { parseEverything: true }));
  const differences = [
    ...[...whole].filter((fact) => !filtered.has(fact)).map((fact) => `lost   ${fact}`),
    ...[...filtered].filter((fact) => !whole.has(fact)).map((fact) => `extra  ${fact}`),
  ];
  console.log(`${root}: ${differences.length} differences in ${whole.size} findings, prompts and routers`);
  for (const difference of differences) console.log(`  ${difference}`);
  if (differences.length > 0) process.exitCode = 1;
}
