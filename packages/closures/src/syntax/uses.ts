import type { AnyNode } from "acorn";
import { writtenKey } from "./tree.js";

/** How code uses a value: which members it names, and whether it also needs the value as a whole. */
export interface Use {
  whole: boolean;
  assigned: boolean;
  readonly members: Map<string, Use>;
  /** Variables that hold the name of a member, as `key` does in `process.env[key]`. */
  readonly keyVariables: Set<string>;
}

export function newUse(): Use {
  return { whole: false, assigned: false, members: new Map(), keyVariables: new Set() };
}

function memberOf(use: Use, key: string): Use {
  const member = use.members.get(key) ?? newUse();
  use.members.set(key, member);
  return member;
}

export function isAssignedBy(node: AnyNode, parent: AnyNode | undefined): boolean {
  return parent?.type === "UpdateExpression" || (parent?.type === "AssignmentExpression" && parent.left === node);
}

/** Notes what becomes of the value of `node`. */
export function recordUse(use: Use, node: AnyNode, ancestors: readonly AnyNode[], depth = ancestors.length - 1): void {
  const parent = ancestors[depth];
  if (parent?.type === "MemberExpression" && parent.object === node) {
    const key = writtenKey(parent.property, parent.computed);
    if (key !== undefined) recordUse(memberOf(use, key), parent, ancestors, depth - 1);
    else if (parent.property.type === "Identifier") use.keyVariables.add(parent.property.name);
    else use.whole = true;
  } else if (parent?.type === "VariableDeclarator" && parent.init === node) {
    recordPattern(use, parent.id);
  } else {
    use.whole = true;
    use.assigned ||= isAssignedBy(node, parent);
  }
}

function recordPattern(use: Use, pattern: AnyNode): void {
  if (pattern.type !== "ObjectPattern") {
    use.whole = true;
    return;
  }
  for (const property of pattern.properties) {
    const key = property.type === "Property" ? writtenKey(property.key, property.computed) : undefined;
    if (property.type === "Property" && key !== undefined) recordPattern(memberOf(use, key), property.value);
    else use.whole = true;
  }
}
