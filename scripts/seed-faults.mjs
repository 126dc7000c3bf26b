// Seeds faults into real code, one at a time and in memory, and reports the share that gives a new finding.
import { isSource, productionFiles } from "../src/frontend/modules/file-roles.ts";
import { lint, memoryMemo, repositoriesGiven, withEdit } from "./corpus/analysis.mjs";
import { droppedImports, renamedSlots, swappedArms } from "./corpus/seeds.mjs";

const SEEDERS = { "swap two arms": swappedArms, "drop an import": droppedImports, "rename a slot": renamedSlots };
const MOST_OF_A_KIND = 8;

function evenSample(items) {
  const size = Math.min(items.length, MOST_OF_A_KIND);
  return Array.from({ length: size }, (_, at) => items[Math.floor((at * items.length) / size)]);
}

const keyOf = ({ rule, path, message }) => `${rule} ${path} ${message}`;
const totals = Object.fromEntries(Object.keys(SEEDERS).map((kind) => [kind, { seeded: 0, caught: 0 }]));

for (const { root, snapshot } of repositoriesGiven("corpus:seed")) {
  const sources = productionFiles(snapshot)
    .filter(isSource)
    .map((path) => [path, snapshot.read(path).text ?? ""]);
  const memo = memoryMemo();
  const known = new Set(lint(snapshot, { memo }).findings.map(keyOf));
  for (const [kind, seeder] of Object.entries(SEEDERS)) {
    for (const seed of evenSample([...seeder(sources)])) {
      const { findings } = lint(withEdit(snapshot, seed), { memo });
      const isCaught = findings.some((finding) => seed.rules.includes(finding.rule) && !known.has(keyOf(finding)));
      totals[kind].seeded += 1;
      totals[kind].caught += Number(isCaught);
      console.log(`${isCaught ? "caught" : "MISSED"}  ${kind}  ${root}/${seed.path}:${seed.line}`);
    }
  }
}
for (const [kind, { seeded, caught }] of Object.entries(totals)) console.log(`${kind}: ${caught} of ${seeded} caught`);
