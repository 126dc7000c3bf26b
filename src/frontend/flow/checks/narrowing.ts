import type { ModelTest } from "../../../model/routers.js";
import type { Codebase } from "../../modules/codebase.js";
import { ts, type TS } from "../../compiler.js";
import { folderOf, nameOf } from "../../modules/paths.js";
import { isFunction, operandsOf } from "../../syntax.js";

/** Hosts that serve a fixed catalogue under their own lower-case ids. */
const HOST =
  /bedrock|vertex|anthropic|gemini|google|mistral|cohere|groq|xai|moonshot|deepseek|minimax|perplexity|cerebras|ollama|openrouter/i;
const ADAPTER_FOLDER = /^(?:providers|llms)$/i;
const SHARED_WORD = /index|base|provider|model|util|compat|transform|shared|common|registry|openai/i;
const SHARED_NAME = /^(?:models?|providers?)\.\w+$|index|base|util|compat|transform|shared|common|registry/i;
const PROVIDER = /(?:provider|vendor|source)\w*(?:\??\.(?:id|name|type))?/.source;
const NAMES_PROVIDER = new RegExp(`${PROVIDER}$`, "i");
const IS_PROVIDER = new RegExp(`${PROVIDER} ===? |\\.(?:has|includes)\\([\\w.]*${PROVIDER}\\)`, "i");
const IS_NOT_PROVIDER = new RegExp(`${PROVIDER} !==? |^![\\w.]+\\.(?:has|includes)\\([\\w.]*${PROVIDER}\\)`, "i");
const HOSTS_IN_A_FAMILY = 3;

/** Whether a module, by its name and its neighbours, talks to one host. It may never see the ids of other hosts. */
export function servesOneProvider(codebase: Codebase, path: string): boolean {
  const [folder, name] = [folderOf(path), nameOf(path)];
  if (HOST.test(name) || HOST.test(nameOf(folder))) return true;
  if (ADAPTER_FOLDER.test(nameOf(folder)) && !SHARED_WORD.test(name)) return true;
  if (SHARED_NAME.test(name)) return false;
  // Among `groq.models.ts` and `xai.models.ts`, `acme.models.ts` is one more of the kind.
  const words = (file: string): string[] => nameOf(file).split(/[-._]|(?<=[a-z])(?=[A-Z])/);
  const patternOf = (file: string): string => words(file).slice(1).join();
  const hosts = codebase.productionSources.filter(
    (other) => folderOf(other) === folder && HOST.test(words(other)[0]!) && patternOf(other) === patternOf(path),
  );
  return hosts.length >= HOSTS_IN_A_FAMILY;
}

/** Whether a condition holds only for some providers. */
function needsProvider(condition: TS.Node): boolean {
  const { AmpersandAmpersandToken, BarBarToken } = ts.SyntaxKind;
  return operandsOf(condition as TS.Expression, AmpersandAmpersandToken).some((operand) =>
    operandsOf(operand, BarBarToken).every((alternative) => IS_PROVIDER.test(alternative.getText())),
  );
}

function turnsProvidersAway(statement: TS.Statement): boolean {
  if (!ts.isIfStatement(statement) || !/^(?:\{\s*)?(?:return|continue)\b/.test(statement.thenStatement.getText()))
    return false;
  return operandsOf(statement.expression, ts.SyntaxKind.BarBarToken).some((it) => IS_NOT_PROVIDER.test(it.getText()));
}

/** Whether the parent runs this child only for some providers. */
function isKeptToProviders(child: TS.Node): boolean {
  const { parent } = child;
  if (ts.isIfStatement(parent)) return parent.thenStatement === child && needsProvider(parent.expression);
  if (ts.isCaseClause(parent)) return NAMES_PROVIDER.test(parent.parent.parent.expression.getText());
  return ts.isBlock(parent) && parent.statements.some((it) => it.end <= child.pos && turnsProvidersAway(it));
}

/** Why a test of a model id may see only a few ids, as far as the code around it shows. */
export function narrowingOf(condition: TS.Node, subject: string): ModelTest["narrowedTo"] {
  const owner = ts.findAncestor(condition, isFunction);
  const isGuarded = ts.findAncestor(condition, (node) =>
    node === owner || !node.parent ? "quit" : isKeptToProviders(node),
  );
  if (isGuarded || needsProvider(condition) || HOST.test(subject)) return "provider";
  const { fileName, text } = condition.getSourceFile();
  return /\.[jt]sx$/.test(fileName) && /className=|class=|<(?:div|box|Box|Text)\b/.test(text) ? "interface" : undefined;
}
