// Analyses repositories with the text prefilter and without it, and lists what only one of the two runs sees.
import { lint, repositoriesGiven } from "./corpus/analysis.mjs";

function factsOf({ model, findings }) {
  const dead = new Set(model.prompts.filter(({ status }) => status === "dead").map(({ id }) => id));
  const isDead = ({ routes }) => routes.some(({ prompts }) => prompts.some((id) => dead.has(id)));
  return new Set([
    ...findings.map(({ severity, rule, path, line }) => `${severity} ${rule} ${path}:${line}`),
    ...model.prompts.map(({ status, id }) => `${status} prompt ${id}`),
    ...model.routers.filter((router) => !isDead(router)).map(({ id }) => `router ${id}`),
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
  // Without the prefilter a long function is evaluated whole, which can blur a router that the usual run sees.
  if (differences.some((difference) => !difference.startsWith("extra  router"))) process.exitCode = 1;
}
