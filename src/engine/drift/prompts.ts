import { successorsOf } from "../../facts/copies/successors.js";
import { promptsById, type Facts } from "../../facts/facts.js";
import type { Prompt } from "../../model/prompt.js";
import type { Role } from "../../model/requests.js";
import type { PromptChange } from "../../model/results.js";
import { changedWords } from "../../prose/word-diff.js";
import { matcherOf } from "../../snapshot/path-patterns.js";

interface Version {
  id: string;
  text: string;
  live: boolean;
  roles: Role[];
}

/** One prompt in two trees. At least one of them has it. */
export interface PromptPair {
  before?: Version;
  after?: Version;
}

const versionOf = ({ id, text, status, roles }: Prompt): Version => ({ id, text, live: status !== "dead", roles });

export function pairPrompts(earlier: Facts, later: Facts): PromptPair[] {
  const pairs: PromptPair[] = [];
  const isIgnored = matcherOf(later.settings.ignore);
  const unpaired = (facts: Facts, other: Facts, pair: (own: Version, twin: Version) => PromptPair): Prompt[] =>
    facts.model.prompts.filter((prompt) => {
      if (isIgnored(prompt.span.path)) return false;
      const twin = unloadedTwin(prompt, other);
      if (twin) pairs.push(pair(versionOf(prompt), twin));
      return !twin;
    });
  const old = unpaired(earlier, later, (before, after) => ({ before, after }));
  const fresh = new Set(unpaired(later, earlier, (after, before) => ({ before, after })));

  const successors = successorsOf(old, [...fresh]);
  for (const prompt of old) {
    const successor = successors.get(prompt);
    if (successor) fresh.delete(successor);
    pairs.push({ before: versionOf(prompt), after: successor && versionOf(successor) });
  }
  return [...pairs, ...[...fresh].map((prompt) => ({ after: versionOf(prompt) }))];
}

/** A file that counts as a prompt only while code loads it is, in the other tree, still there but not loaded. */
function unloadedTwin({ id, kind }: Prompt, other: Facts): Version | undefined {
  if (kind !== "file" || promptsById(other).has(id) || !other.snapshot.has(id)) return undefined;
  const content = other.snapshot.read(id);
  // A file that is skipped as a gap may well be loaded.
  const skipped = other.model.gaps.some(({ path }) => path === id);
  return "text" in content && !skipped ? { id, text: content.text, live: false, roles: [] } : undefined;
}

/** A prompt that was, say, both renamed and edited has one change for each. */
export function changesOf(pair: PromptPair): PromptChange[] {
  const roles = [pair.after?.roles, pair.before?.roles].find((some) => some?.length);
  return kindsOfChange(pair).map((change) => ({ ...change, roles }));
}

function kindsOfChange({ before, after }: PromptPair): PromptChange[] {
  if (!after) return before ? [{ id: before.id, change: "removed", live: false }] : [];
  const { id, live } = after;
  if (!before) return [{ id, change: "added", live }];
  const changes: PromptChange[] = [];
  if (before.id !== id) changes.push({ id, change: "renamed", from: before.id, live });
  if (before.live !== live) changes.push({ id, change: live ? "reconnected" : "disconnected", live });
  if (before.text !== after.text) {
    const words = changedWords(before.text, after.text);
    // Layout in a file is the author's; in source it is the formatter's.
    if (words.length > 0 || !id.includes("#")) changes.push({ id, change: "modified", live, words });
  }
  return changes;
}
