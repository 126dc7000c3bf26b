import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factsOf } from "../support/rules.js";
import { filesOf, lettersGiven, programs } from "./programs.js";
import { deadLetters } from "./support.js";

/** `PROMPTWIRE_PROGRAMS=100000` makes a long run. */
const COUNT = Number(process.env.PROMPTWIRE_PROGRAMS ?? 200);
const BATCH = 1000;

/** Witnesses are sought among the known ids, which takes most of the time with the whole list. */
const factsOn = (program: string) => factsOf(filesOf(program), { modelIds: ["gpt-5"] });

describe("no arm that a generated program really takes is called dead", () => {
  const seeds = Array.from({ length: Math.ceil(COUNT / BATCH) }, (_, at) => at + 1);
  it.each(seeds)("with seed %i", { timeout: 0 }, async (seed) => {
    const sample = fc.sample(programs, { seed, numRuns: Math.min(COUNT, BATCH) });
    let proofs = 0;
    for (const program of sample) {
      const dead = deadLetters(factsOn(program)).filter((letter) => letter !== "Z");
      if (dead.length === 0) continue;
      proofs += 1;
      const given = await lettersGiven(program);
      expect
        .soft(
          dead.filter((letter) => given.has(letter)),
          program,
        )
        .toEqual([]);
    }
    // Silence would be sound too.
    expect(proofs).toBeGreaterThan(sample.length / 20);
  });
});

/** Names that sound as if they said what the code does. */
const BAITS = "applyConfig memoize logger resetState SETTINGS wrapOnce modelId loadFlags countAll debug x".split(" ");

const REWRITES: Record<string, (program: string) => string> = {
  comments: (program) =>
    program.replace(/\{\n/g, `{\n${"// this.model = await reload(settings), as const\n".repeat(40)}`),
  layout: (program) =>
    program.replace(/(?<=\w)\.(?=[a-z])|[(,]/g, `\n${" ".repeat(60)}$& `).replace(/\bfunction\n/g, "function "),
  names(program) {
    const names = [...new Set(program.match(/\b[a-z]+_\b/g))];
    const renamed = (at: number) =>
      `${at < BAITS.length ? "" : `v${at}`}${BAITS[(at + program.length) % BAITS.length]}`;
    return program.replace(/\b[a-z]+_\b/g, (name) => renamed(names.indexOf(name)));
  },
};

function verdictOn(program: string) {
  const facts = factsOn(program);
  return { routers: facts.model.routers.map(({ id }) => id), dead: deadLetters(facts) };
}

it.each(Object.entries(REWRITES))("a change of %s alters no proof and loses no router", (name, rewrite) => {
  for (const program of fc.sample(programs, { seed: name.length, numRuns: 30 }))
    expect(verdictOn(rewrite(program)), rewrite(program)).toEqual(verdictOn(program));
});
