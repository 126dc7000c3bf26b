import type { Gap } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { lineAt } from "./lines.js";

export type Parsed = { file: TS.SourceFile } | { gap: Gap };

/** The compiler can do this too, but its general walker takes a fifth of the time of parsing. */
function setParents(file: TS.SourceFile): void {
  const pending: TS.Node[] = [];
  let parent: TS.Node | undefined = file;
  const adopt = (child: TS.Node): void => {
    (child as { parent?: TS.Node }).parent = parent;
    if (child.kind > ts.SyntaxKind.LastToken) pending.push(child);
  };
  for (; parent; parent = pending.pop()) ts.forEachChild(parent, adopt);
}

/** The syntax tree with parents set, or why there is none. */
export function parseText(path: string, text: string): Parsed {
  try {
    const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    const file = ts.createSourceFile(path, text, options);
    const [error] = (file as { parseDiagnostics?: TS.Diagnostic[] }).parseDiagnostics ?? [];
    if (!error) {
      setParents(file);
      return { file };
    }
    const conflict = /^<{7} /m.exec(text);
    const reason = conflict
      ? "the file has merge conflict markers"
      : `syntax error: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
    return { gap: { path, line: lineAt(text, conflict?.index ?? error.start ?? 0), reason } };
  } catch {
    // The parser recurses, so only the depth of the stack can stop it. It resets its state when a parse completes.
    ts.createSourceFile("reset.ts", "", ts.ScriptTarget.Latest);
    return { gap: { path, line: 1, reason: "the code is nested too deeply to parse" } };
  }
}
