import type { Codebase } from "../codebase.js";
import { folderOf, nameOf } from "../modules/paths.js";

/** Hosts that serve a fixed catalogue under their own lower-case ids. */
const HOST =
  /bedrock|vertex|anthropic|gemini|google|mistral|cohere|groq|xai|moonshot|deepseek|minimax|perplexity|cerebras|ollama|openrouter/i;
const ADAPTER_FOLDER = /^(?:providers|llms)$/i;
const SHARED_WORD = /index|base|provider|model|util|compat|transform|shared|common|registry|openai/i;
const SHARED_NAME = /^(?:models?|providers?)\.\w+$|index|base|util|compat|transform|shared|common|registry/i;
const HOSTS_IN_A_FAMILY = 3;

/** Whether a module, by its name and its neighbours, talks to one host. It may never see the ids of other hosts. */
export function servesOneProvider(codebase: Codebase, path: string): boolean {
  const [folder, name] = [folderOf(path), nameOf(path)];
  if (HOST.test(name) || HOST.test(nameOf(folder))) return true;
  if (ADAPTER_FOLDER.test(nameOf(folder)) && !SHARED_WORD.test(name)) return true;
  // Among `groq.models.ts` and `xai.models.ts`, `acme.models.ts` is one more of the kind.
  const words = (file: string): string[] => nameOf(file).split(/[-._]|(?<=[a-z])(?=[A-Z])/);
  const patternOf = (file: string): string => words(file).slice(1).join();
  const hosts = codebase.productionSources.filter(
    (other) => folderOf(other) === folder && HOST.test(words(other)[0]!) && patternOf(other) === patternOf(path),
  );
  return hosts.length >= HOSTS_IN_A_FAMILY && !SHARED_NAME.test(name);
}
