// Cuts the compiler that ts-morph ships down to what a list of its functions needs: in effect, the parser.
// A bundler cannot, since every table and registration in that one large script looks like a side effect.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const fromMorph = createRequire(createRequire(import.meta.url).resolve("ts-morph"));
export const COMPILER_FILE = fromMorph.resolve("@ts-morph/common/dist/typescript.js");
export const ts = fromMorph(COMPILER_FILE);

/** `sys` is the compiler's own access to the disk, which the parser only consults to trace and to time itself. */
const LEFT_UNSET = new Set(["sys"]);

/** An ES module that exports these members of `ts`. */
export function slimCompiler(names) {
  const text = readFileSync(COMPILER_FILE, "utf8");
  const file = ts.createSourceFile("typescript.js", text, ts.ScriptTarget.Latest);
  const statements = bodyOf(file);
  const definitions = new Map();
  for (const statement of statements) {
    for (const name of definedBy(statement, file)) definitions.set(name, [...(definitions.get(name) ?? []), statement]);
  }
  const absent = names.filter((name) => !definitions.has(name));
  if (absent.length > 0) throw new Error(`${COMPILER_FILE} does not define ${absent.join(", ")}.`);

  const needed = new Set(names);
  const kept = new Set();
  const visit = (node) => {
    if (ts.isIdentifier(node)) needed.add(node.text);
    else if (ts.isPropertyAccessExpression(node)) visit(node.expression);
    else if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.name)) visit(node.initializer);
    else ts.forEachChild(node, visit);
  };
  for (const name of needed) {
    for (const statement of LEFT_UNSET.has(name) ? [] : (definitions.get(name) ?? [])) {
      kept.add(statement);
      visit(statement);
    }
  }
  const code = statements.filter((statement) => kept.has(statement)).map((statement) => statement.getText(file));
  return [
    text.slice(0, text.indexOf("*/") + 2), // The licence.
    `var ${[...LEFT_UNSET].join(", ")};`,
    withoutUnusedMessages(code.join("\n")),
    `export { ${names.join(", ")} };`,
  ].join("\n");
}

/** The table of error messages is a third of what is left, and nearly all of it is the type checker's. */
function withoutUnusedMessages(code) {
  const used = new Set(Array.from(code.matchAll(/\bDiagnostics\.(\w+)/g), ([, name]) => name));
  return code.replace(/^ {2}(\w+): diag\((?:.+|[^]*?\n {2}\).*)\n/gm, (line, name) => (used.has(name) ? line : ""));
}

/** The statements of the function that wraps the whole script. */
function bodyOf(node) {
  return ts.isArrowFunction(node) ? node.body.statements : ts.forEachChild(node, bodyOf);
}

/** The variables that a statement declares or fills. The rest register language-service features, and are dropped. */
function definedBy(statement, file) {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations.map(({ name }) => name.text);
  if (!ts.isExpressionStatement(statement)) return statement.name ? [statement.name.text] : [];
  const { expression } = statement;
  if (ts.isBinaryExpression(expression)) return [/^[\w$]+/.exec(expression.left.getText(file))[0]];
  if (!ts.isCallExpression(expression)) return [];
  // This gives nodes their methods, such as `getText`.
  if (expression.expression.text === "setObjectAllocator") return ["objectAllocator"];
  // A namespace: `((Name2) => { … })(Name || (Name = {}))`.
  const [target] = expression.arguments;
  return ts.isParenthesizedExpression(expression.expression) && target?.left ? [target.left.text] : [];
}
