import type { Router } from "../../../model/routers.js";
import { ts, type TS } from "../../compiler.js";
import { hasModifier, nameText, unwrap } from "../../syntax.js";
import { bareNameOf } from "../functions.js";

const CLAIM =
  /^(?:matches|supports|accepts|canHandle|appliesTo)(?:Model)?$|(?:family|model)Prefixes$|^(?:supportedModels|families)$/;

function wordsOf(member: TS.ClassElement): string[] | undefined {
  const list = ts.isPropertyDeclaration(member) && member.initializer ? unwrap(member.initializer) : undefined;
  const isSpelled = list && ts.isArrayLiteralExpression(list) && list.elements.every(ts.isStringLiteralLike);
  return isSpelled && list.elements.length > 0 ? list.elements.map((word) => nameText(word)!) : undefined;
}

/** A class that says which models it serves is picked by a registry, which is filled at run time. */
export function claimOf(root: TS.Node): Pick<Router, "proviso" | "claims"> {
  const owner = ts.isClassElement(root) ? root.parent : undefined;
  if (!owner || !ts.isClassLike(owner) || !owner.heritageClauses) return {};
  const [claim, other] = owner.members.filter(
    (member) =>
      member !== root && CLAIM.test(nameText(member.name) ?? "") && !hasModifier(member, ts.SyntaxKind.PrivateKeyword),
  );
  if (!claim) return {};
  return {
    proviso: `${bareNameOf(owner)} is the class chosen for the model`,
    claims: other ? undefined : wordsOf(claim),
  };
}
