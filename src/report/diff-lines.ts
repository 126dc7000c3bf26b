/** How much of the start that two long lines share is kept, as a share of the width. */
const LEAD = 0.2;

/** The lines of a diff, cut to a width in such a way that the difference within a long line still shows. */
export function diffLines(diff: string, width: number): string[] {
  const runs = diff.match(/(?:^-.*\n?)+(?:^\+.*\n?)*|^.+/gm) ?? [];
  return runs.flatMap((run) => {
    const lines = run.replace(/\n$/, "").split("\n");
    const firstAdded = lines.findIndex((line) => line.startsWith("+"));
    return lines.map((line, at) => {
      const twin = lines[at < firstAdded ? at + firstAdded : at - firstAdded];
      const isPaired = twin !== undefined && twin[0] !== line[0];
      return cut(isPaired ? fromDifference(line, twin, width) : line, width);
    });
  });
}

function fromDifference(line: string, twin: string, width: number): string {
  if (Math.max(line.length, twin.length) <= width) return line;
  let shared = 1;
  while (shared < line.length && line[shared] === twin[shared]) shared++;
  const start = shared - Math.floor(width * LEAD);
  return shared < width / 2 ? line : `${line[0]}…${line.slice(start).replace(/^[\udc00-\udfff]/, "")}`;
}

function cut(line: string, width: number): string {
  return line.length <= width ? line : `${line.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
