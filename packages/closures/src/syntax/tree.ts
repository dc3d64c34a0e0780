import { createRequire } from "node:module";
import type { AnyNode, Program } from "acorn";
import type { ScopeManager } from "eslint-scope";

const require = createRequire(import.meta.url);

/** Loaded on first use, since executors never parse. */
export function parse(text: string, sourceType: "script" | "module"): Program {
  const acorn: typeof import("acorn") = require("acorn");
  return acorn.parse(text, {
    ecmaVersion: "latest",
    sourceType,
    ranges: true,
    allowImportExportEverywhere: true,
    allowReturnOutsideFunction: sourceType === "script",
    allowSuperOutsideMethod: true,
    checkPrivateFields: false,
  });
}

export function scopesOf(program: Program): ScopeManager {
  const { analyze }: typeof import("eslint-scope") = require("eslint-scope");
  return analyze(program as Parameters<typeof analyze>[0], { ecmaVersion: 2022, ignoreEval: true });
}

export function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

/** Visits a node and then, unless the visitor returns false, its children. `ancestors` ends with the parent. */
export function walk(
  node: AnyNode,
  visit: (node: AnyNode, ancestors: readonly AnyNode[]) => unknown,
  ancestors: AnyNode[] = [],
): void {
  if (visit(node, ancestors) === false) return;
  ancestors.push(node);
  for (const value of Object.values(node)) {
    if (isNode(value)) walk(value, visit, ancestors);
    else if (Array.isArray(value)) for (const child of value) if (isNode(child)) walk(child, visit, ancestors);
  }
  ancestors.pop();
}

/** The index of the nearest ancestor that gives a node its own `this`, or -1. */
export function thisBoundary(node: AnyNode, ancestors: readonly AnyNode[]): number {
  return ancestors.findLastIndex(
    (ancestor, i) =>
      ancestor.type === "FunctionExpression" ||
      ancestor.type === "FunctionDeclaration" ||
      ancestor.type === "StaticBlock" ||
      (ancestor.type === "PropertyDefinition" && ancestor.value === (ancestors[i + 1] ?? node)),
  );
}

/** The name of a property, where it is written out. */
export function writtenKey(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}
