import type { Inventory } from "../../model/inventory.js";
import type { MissingPrompt, Prompt } from "../../model/prompt.js";
import type { Settings } from "../../model/settings.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import type { Codebase } from "../modules/codebase.js";
import { isSource, mayBeFixture } from "../modules/file-roles.js";
import { Flag } from "../modules/scan.js";
import { MODULE_BODY } from "../modules/top-level.js";
import { reviveIndirectlyLoaded } from "./files/indirect-loads.js";
import { missingPrompts } from "./files/missing.js";
import { promptFilesOf } from "./files/prompt-files.js";
import { sourcePromptsOf, suppressionsOf, type SourcePrompt } from "./text/source-prompts.js";
import { importSites, wiringOf, type Wiring } from "./liveness/wiring.js";
import { mayHoldPrompts } from "./text/prompt-signs.js";

const TEST_FRAMEWORK = /^(?:vitest|chai|mocha|sinon|ava|(?:node|bun):test|@jest\/globals|@playwright\/test)$/;

function withStatus(wiring: Wiring, { isUnreadLocal, ...prompt }: SourcePrompt): Prompt {
  const { path } = prompt.span;
  const name = prompt.owner?.name ?? MODULE_BODY;
  if (!wiring.liveness.isLive(path, name))
    return { ...prompt, status: "dead", loaders: [], death: wiring.deaths.ofDeclaration(path, name) };
  if (isUnreadLocal) {
    // The declaration around it is live, so the finding must not point there.
    const owner = { name: prompt.id.slice(path.length + 1), span: prompt.span };
    return { ...prompt, owner, status: "dead", loaders: [], death: { cause: "unnamed", evidence: [] } };
  }
  return { ...prompt, status: "live", loaders: name === MODULE_BODY ? [] : importSites(wiring, path, name) };
}

/** A file that an import misspells by letter case is one defect, and `missing-prompt` has it. */
function withMisspeltLoaders(prompt: Prompt, missing: MissingPrompt[]): Prompt {
  const attempts = prompt.death ? missing.filter(({ otherCase }) => otherCase === prompt.id) : [];
  if (attempts.length === 0) return prompt;
  const loaders = attempts.map(({ span }) => ({ span, message: "loaded here, in another letter case" }));
  return { ...prompt, status: "live", loaders, death: undefined };
}

/** A module that nothing live imports is a test, whatever its name, if it imports a test framework. */
function mayBeForTests(codebase: Codebase, path: string): boolean {
  return mayBeFixture(path) || codebase.scanOf(path).specifiers.some((name) => TEST_FRAMEWORK.test(name));
}

/** Finds the prompts of a codebase and works out which of them are live. */
export function discover(codebase: Codebase, settings: Settings): Inventory {
  const flagged = (flag: number): string[] =>
    codebase.productionSources.filter((path) => codebase.parsesEverything || codebase.scanOf(path).flags & flag);
  const isNamedAsPrompt = matcherOf(settings.prompts);
  const isConfigured = (path: string): boolean => isNamedAsPrompt(path) && !isSource(path);
  const wiring = wiringOf(codebase, matcherOf(settings.entries));

  const files = promptFilesOf(wiring, isConfigured);
  reviveIndirectlyLoaded(wiring, files.prompts);
  const missing = missingPrompts(wiring, files.prompts, isConfigured);
  const inSource = codebase.productionSources
    .filter((path) => codebase.parsesEverything || mayHoldPrompts(codebase, path))
    .flatMap((path) => codebase.summarise("prompts", path, sourcePromptsOf) ?? []);
  const prompts = [
    ...files.prompts.map((prompt) => withMisspeltLoaders(prompt, missing)),
    ...inSource
      .map((prompt) => withStatus(wiring, prompt))
      .filter(({ span, death }) => death?.via !== span.path || !mayBeForTests(codebase, span.path)),
  ];
  prompts.sort((a, b) =>
    a.span.path === b.span.path ? a.span.line - b.span.line : a.span.path < b.span.path ? -1 : 1,
  );

  const suppressions = flagged(Flag.suppressions).flatMap(
    (path) => codebase.summarise("suppressions", path, suppressionsOf) ?? [],
  );
  // Asking for a file's bindings lists it as a gap if it cannot be parsed.
  for (const path of flagged(Flag.suspect)) codebase.bindingsOf(path);
  return { prompts, missing, suppressions, gaps: [...files.gaps, ...codebase.gaps()] };
}
