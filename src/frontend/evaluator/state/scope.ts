import type { Condition } from "../../../model/condition.js";
import type { TS } from "../../compiler.js";
import { containerOf } from "../../modules/scopes.js";
import type { Frame, Machine } from "./machine.js";
import { isFunction } from "../../syntax.js";
import type { Value } from "../values/values.js";

export interface Binding {
  value: Value;
  /** The frame that declared it, and when. */
  frame: Frame;
  declared: Condition;
  node: TS.Node;
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  self?: Value;

  constructor(
    readonly container: TS.Node,
    readonly parent?: Scope,
    /** It stands for code around the root, which is not run: its variables are worked out on demand. */
    readonly isStatic = false,
  ) {}

  declare(m: Machine, name: string, value: Value, node: TS.Node): void {
    this.bindings.set(name, { value, node, frame: m.frame, declared: m.frame.path });
  }

  /** The binding, if running code has made it. */
  find(name: string): Binding | undefined {
    if (this.isStatic) return undefined;
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  get functionScope(): Scope {
    return isFunction(this.container) || !this.parent ? this : this.parent.functionScope;
  }
}

export function staticScopeOf(m: Machine, container: TS.Node): Scope {
  let scope = m.staticScopes.get(container);
  if (!scope) {
    const outer = containerOf(container);
    m.staticScopes.set(container, (scope = new Scope(container, outer && staticScopeOf(m, outer), true)));
  }
  return scope;
}

export function scopeAround(m: Machine, node: TS.Node): Scope {
  return staticScopeOf(m, containerOf(node) ?? node);
}
