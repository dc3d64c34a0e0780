import type { AnyNode } from "acorn";
import { walk, writtenKey } from "./tree.js";

/** What a function does to the things that it is given and that it captures. */
export interface Habits {
  /** Every member that it names. */
  readonly members: ReadonlySet<string>;
  /** Those that it names on something other than an outer variable, and so perhaps on a record. */
  readonly recordMembers: ReadonlySet<string>;
  /** It assigns a member, or names one that may change an object. */
  readonly mutates: boolean;
  /** Where it tells an argument from something outer by identity: with `===`, or by looking for it `among` that. */
  readonly comparisons: readonly { readonly path: readonly string[]; readonly among: boolean }[];
}

const MUTATORS =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set.*|add|delete|clear|write.*|append|assign|define\w+|deleteProperty|copy|swap\d+|encodeInto|random.*|getRandomValues|read(Sync)?|store)$/;
const LOOKUPS = /^(has|get|includes|indexOf|lastIndexOf)$/;

export function namesIn(pattern: AnyNode): string[] {
  if (pattern.type === "Identifier") return [pattern.name];
  if (pattern.type === "AssignmentPattern") return namesIn(pattern.left);
  if (pattern.type === "RestElement") return namesIn(pattern.argument);
  if (pattern.type === "Property") return namesIn(pattern.value);
  if (pattern.type === "ArrayPattern") return pattern.elements.flatMap((element) => (element ? namesIn(element) : []));
  return pattern.type === "ObjectPattern" ? pattern.properties.flatMap(namesIn) : [];
}

/** The member that a node assigns or deletes, if it does. */
export function changedBy(node: AnyNode): AnyNode | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  const changes = node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete");
  return changes ? node.argument : undefined;
}

/** `a.b.c` as a list, with the node of `a`. */
function pathOf(node: AnyNode): { start: AnyNode; path: string[] } | undefined {
  if (node.type === "Identifier") return { start: node, path: [node.name] };
  if (node.type === "ChainExpression") return pathOf(node.expression);
  if (node.type !== "MemberExpression") return undefined;
  const [before, key] = [pathOf(node.object), writtenKey(node.property, node.computed)];
  return before && key !== undefined ? { start: before.start, path: [...before.path, key] } : undefined;
}

/** `outer` holds the identifiers that mention a variable from outside the function. */
export function habitsOf(root: AnyNode, outer: ReadonlySet<unknown>): Habits {
  const fn = root.type === "Property" ? root.value : root;
  const parameters = "params" in fn ? fn.params.flatMap(namesIn) : [];
  const [members, recordMembers] = [new Set<string>(), new Set<string>()];
  const comparisons: { path: string[]; among: boolean }[] = [];
  let mutates = false;

  function compare(argument: AnyNode | undefined, other: AnyNode | null | undefined, among = false): void {
    const [given, captured] = [argument && pathOf(argument), other && pathOf(other)];
    if (given && captured && parameters.includes(given.path[0] ?? "") && outer.has(captured.start))
      comparisons.push({ path: captured.path, among });
  }

  function name(key: string | undefined, on?: AnyNode): void {
    if (key === undefined) return;
    members.add(key);
    if (!outer.has(on)) recordMembers.add(key);
  }

  walk(root, (node, ancestors) => {
    const target = node.type === "ForOfStatement" || node.type === "ForInStatement" ? node.left : changedBy(node);
    mutates ||= target !== undefined && target.type !== "Identifier" && target.type !== "VariableDeclaration";
    if (node.type === "MemberExpression") {
      const key = writtenKey(node.property, node.computed);
      name(key, node.object);
      if (key === "stringify") name("toJSON");
    } else if (node.type === "Property" && ancestors.at(-1)?.type === "ObjectPattern") {
      name(writtenKey(node.key, node.computed));
    } else if (node.type === "TemplateLiteral" || (node.type === "Identifier" && node.name === "String")) {
      name("toString");
    } else if (node.type === "BinaryExpression" && /^[!=]==?$/.test(node.operator)) {
      compare(node.left, node.right);
      compare(node.right, node.left);
    } else if (node.type === "SwitchStatement") {
      for (const { test } of node.cases) compare(node.discriminant, test);
    } else if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const method = writtenKey(node.callee.property, node.callee.computed);
      mutates ||= method === undefined && node.callee.property.type !== "PrivateIdentifier";
      if (LOOKUPS.test(method ?? "")) compare(node.arguments[0], node.callee.object, true);
    }
  });
  mutates ||= [...members].some((member) => MUTATORS.test(member));
  return { members, recordMembers, mutates, comparisons };
}
