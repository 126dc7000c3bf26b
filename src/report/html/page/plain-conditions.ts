/** The evaluator's names for what it cannot know, and what each says when it holds and when it does not. */
const DOUBTS: Record<string, (subject: string) => [holds: string, fails: string]> = {
  calledBack: (call) => [`${call} runs its callback`, `${call} does not run its callback`],
  changed: (name) => [`other code changes ${name}`, `no other code changes ${name}`],
  exits: (line) => [`${line} leaves early`, `${line} does not leave early`],
  throws: (line) => [`${line} throws`, `${line} does not throw`],
  isReplaced: (field) => [`${field} is replaced`, `${field} is not replaced`],
  isBundled: (file) => [`${file} is bundled`, `${file} is not bundled`],
};

/** Source of at most 32 characters, cut short or with its brackets closed. */
const SUBJECT = String.raw`[^…]{31}…|(?:[^()]|\((?:[^()]|\([^()]*\))*\)){1,32}`;
const DOUBT = String.raw`(?<![\w$.])(${Object.keys(DOUBTS).join("|")})\((${SUBJECT})\)`;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const MARKS = new RegExp(String.raw`${STRING}|!\(${DOUBT}\)|(!?)${DOUBT}|(?<=^|&& |\|\| |\()…(?=$| &&| \|\||\))`, "g");

/** A printed condition, with words for all that is not the repository's own code. */
export function plainCondition(condition: string): string {
  return condition.replace(MARKS, (found, ...groups: (string | undefined)[]) => {
    const [denied, deniedSubject, not, name = denied, subject = deniedSubject] = groups;
    if (name === undefined) return found === "…" ? "‹more tests›" : found;
    const shown = name === "calledBack" ? subject!.replace(/\(.*/, "()") : subject!;
    return `‹${DOUBTS[name]!(shown)[denied || not ? 1 : 0]}›`;
  });
}
