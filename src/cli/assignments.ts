import { PromptwireError } from "../model/errors.js";

/** The inputs that `--set name=value` flags give. */
export function parseAssignments(assignments: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const equals = assignment.indexOf("=");
      const name = assignment.slice(0, Math.max(0, equals)).trim();
      if (name === "") throw new PromptwireError(`--set takes name=value, as in --set depth=2, not "${assignment}".`);
      return [name, parseValue(assignment.slice(equals + 1))];
    }),
  );
}

function parseValue(text: string): unknown {
  if (text === "undefined") return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
