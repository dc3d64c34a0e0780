// Finds the places where a module may configure a package. Whether one does is known only from its values.

import { isBuiltin } from "node:module";
import type { AnyNode } from "acorn";
import { isHeddle } from "../paths.js";
import { changedBy, namesIn } from "./habits.js";
import { walk, writtenKey } from "./tree.js";

/** What a variable was taken from: a member of a module. */
export interface Origin {
  readonly specifier: string;
  readonly path: readonly string[];
}

/** A chain such as `a.b(c).d = e`, which is there for its effect. */
export interface Statement {
  readonly root: AnyNode;
  readonly origin: Origin | undefined;
  /** The members named before the first call. */
  readonly path: readonly string[];
  /** How many members and calls follow the root, counting one that the chain's receiver will make. */
  readonly links: number;
  readonly name: string;
  /** It assigns, or calls something with a name like `setDefault`. */
  readonly isSetter: boolean;
  readonly isTopLevel: boolean;
}

export interface Import {
  readonly node: AnyNode;
  /** Absent if it is computed. */
  readonly specifier: string | undefined;
  /** Nothing is taken from the module, so it is there for its effect. */
  readonly isBare: boolean;
}

/** Names that mean configuring, on whatever they are called. */
const CONFIGURES =
  /extend|mixin|[lL]ocale|config(?:ure)?|use|register\w*|set(?:Default|Option|Config|Global)\w*|defineMetadata/;
const CERTAIN = new RegExp(`^(${CONFIGURES.source})$`);
export const MAY_CONFIGURE = new RegExp(`\\.(${CONFIGURES.source})\\(`);
const SETTER =
  /^(set|config|extend|use|register|unregister|mixin|locale|init|seed|enable|disable|install|tz)([A-Z_]|$)|^(configure|setup|initiali[sz]e)|Locale$|Metadata$/;
const SETTINGS_GETTER = /^(get\w*(Config|Default|Option|Setting|Logger|Instance)\w*|localeData)$/;
const SETTING = /default|config|option|setting|locale|zone|precision/i;
// What compilers wrap an import in, and call it by.
const INTEROP = /^_+(toESM|import(Default|Star)|interop)/;
const LOADS = /^(require|__vite_ssr_(dynamic_)?import__)$/;

export const mayBePackage = (specifier: string) => !isBuiltin(specifier) && !isHeddle(specifier);

const nameOf = (node: AnyNode | undefined) => (node?.type === "Identifier" ? node.name : "");
const textOf = (node: AnyNode | undefined) =>
  node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;

function isLoad(node: AnyNode): boolean {
  return node.type === "CallExpression" && LOADS.test(nameOf(node.callee)) && node.arguments.length > 0;
}

function specifierOf(node: AnyNode): string | undefined {
  if (node.type === "AwaitExpression") return specifierOf(node.argument);
  if (node.type === "ImportExpression") return textOf(node.source);
  if (node.type === "CallExpression" && isLoad(node)) return textOf(node.arguments[0]);
  const wraps = node.type === "CallExpression" && INTEROP.test(nameOf(node.callee));
  return wraps && node.arguments[0] ? specifierOf(node.arguments[0]) : undefined;
}

const CALL = Symbol("call");
type Link = string | undefined | typeof CALL;

function chainOf(node: AnyNode): { root: AnyNode; links: Link[] } | undefined {
  if (node.type === "ChainExpression") return chainOf(node.expression);
  if (node.type === "Identifier" || node.type === "ThisExpression" || specifierOf(node))
    return { root: node, links: [] };
  if (node.type === "MemberExpression" && node.property.type !== "PrivateIdentifier") {
    const chain = chainOf(node.object);
    chain?.links.push(writtenKey(node.property, node.computed));
    return chain;
  }
  if (node.type !== "CallExpression") return undefined;
  // Compilers call an import as `(0, module.name)()`.
  const { callee } = node;
  const isIndirect = callee.type === "SequenceExpression" && callee.expressions.length === 2;
  const chain = chainOf(isIndirect ? (callee.expressions[1] as AnyNode) : callee);
  chain?.links.push(CALL);
  return chain;
}

function isDiscarded(node: AnyNode, ancestors: readonly AnyNode[], depth = ancestors.length - 1): boolean {
  const parent = ancestors[depth];
  if (parent?.type === "ExpressionStatement") return true;
  if (parent?.type === "UnaryExpression") return parent.operator === "void";
  if (parent?.type === "SequenceExpression" && parent.expressions.at(-1) !== node) return true;
  const passesOn =
    parent?.type === "AwaitExpression" ||
    parent?.type === "ChainExpression" ||
    parent?.type === "SequenceExpression" ||
    (parent?.type === "LogicalExpression" && parent.right === node) ||
    (parent?.type === "ConditionalExpression" && parent.test !== node);
  return passesOn && isDiscarded(parent, ancestors, depth - 1);
}

/** What a call is given to assign into or to call: `Object.assign(a.b, c)`, `list.forEach(a.b)`, decorators. */
function handedOver(node: AnyNode, discarded: boolean): readonly (AnyNode | null | undefined)[] {
  if (node.type === "AssignmentExpression" && /^_\w+_dec(orators)?\d*$/.test(nameOf(node.left)))
    return node.right.type === "ArrayExpression" ? node.right.elements : [];
  if (node.type !== "CallExpression") return [];
  const [first, second] = node.arguments;
  if (nameOf(node.callee) === "__decorateClass") return first?.type === "ArrayExpression" ? first.elements : [];
  if (nameOf(node.callee) === "__decorateParam") return [second];
  if (!discarded || node.callee.type !== "MemberExpression") return [];
  const method = writtenKey(node.callee.property, node.callee.computed) ?? "";
  const fills = nameOf(node.callee.object) === "Object" && /^(assign|definePropert(y|ies))$/.test(method);
  return fills || method === "forEach" ? [first] : [];
}

function bindPattern(pattern: AnyNode, origin: Origin, origins: Map<string, Origin>): void {
  if (pattern.type !== "ObjectPattern") for (const name of namesIn(pattern)) origins.set(name, origin);
  for (const property of pattern.type === "ObjectPattern" ? pattern.properties : []) {
    if (property.type !== "Property") continue;
    const path = [...origin.path, writtenKey(property.key, property.computed) ?? ""];
    bindPattern(property.value, { ...origin, path }, origins);
  }
}

function pathOf(links: readonly Link[]): string[] {
  const end = links.findIndex((link) => typeof link !== "string");
  return links.slice(0, end < 0 ? undefined : end) as string[];
}

/** `matters` says which modules may be, or lead to, a package. `origins` may hold variables from outside the code. */
export function scanModule(
  program: AnyNode,
  matters: (specifier: string) => boolean,
  origins = new Map<string, Origin>(),
): { statements: Statement[]; imports: Import[] } {
  const imports: Import[] = [];
  const statements = new Map<AnyNode, Statement>();
  const parameters = new Map<string, readonly AnyNode[]>();

  function originOf(root: AnyNode): Origin | undefined {
    const specifier = specifierOf(root);
    return specifier === undefined
      ? origins.get(nameOf(root))
      : matters(specifier)
        ? { specifier, path: [] }
        : undefined;
  }

  function lastName(root: AnyNode, links: readonly Link[]): string {
    const own = originOf(root)?.path.findLast((key) => key !== "default") ?? nameOf(root);
    return links.findLast((link): link is string => typeof link === "string" && link !== "default") ?? own;
  }

  walk(program, (node, ancestors) => {
    const named = node.type === "FunctionDeclaration" ? node : ancestors.at(-1);
    if ("params" in node && named && "id" in named && named.id) parameters.set(nameOf(named.id), node.params);
    if (node.type === "ImportExpression" || isLoad(node)) {
      imports.push({ node, specifier: specifierOf(node), isBare: isDiscarded(node, ancestors) });
    } else if ("source" in node && node.source && !("attributes" in node && node.attributes.length > 0)) {
      const specifier = textOf(node.source) ?? "";
      imports.push({ node, specifier, isBare: node.type === "ImportDeclaration" && node.specifiers.length === 0 });
      for (const each of node.type === "ImportDeclaration" && matters(specifier) ? node.specifiers : []) {
        const named = each.type === "ImportSpecifier" ? (writtenKey(each.imported, false) ?? "") : "default";
        origins.set(each.local.name, { specifier, path: each.type === "ImportNamespaceSpecifier" ? [] : [named] });
      }
    } else if (node.type === "VariableDeclarator" && node.init) {
      const { root, links = [] } = chainOf(node.init) ?? {};
      const origin = root && originOf(root);
      const name = root ? lastName(root, links) : "";
      if (origin && (!links.includes(CALL) || SETTINGS_GETTER.test(name) || CERTAIN.test(name)))
        bindPattern(node.id, { ...origin, path: [...origin.path, ...pathOf(links)] }, origins);
    }
  });

  // `configure(Settings)` makes the first parameter of the module's own `configure` stand for a package.
  walk(program, (node) => {
    if (node.type !== "CallExpression") return;
    for (const [i, parameter] of parameters.get(nameOf(node.callee))?.entries() ?? []) {
      const { root, links = [] } = (node.arguments[i] && chainOf(node.arguments[i])) || {};
      const origin = root && originOf(root);
      if (origin && !origin.specifier.startsWith(".") && !links.includes(CALL) && !origins.has(nameOf(parameter)))
        bindPattern(parameter, { ...origin, path: [...origin.path, ...pathOf(links)] }, origins);
    }
  });

  walk(program, (node, ancestors) => {
    const discarded = isDiscarded(node, ancestors);
    const consider = (target: AnyNode | null | undefined, how: "assigned" | "called" | "handed") => {
      const { root, links = [] } = (target && chainOf(target)) || {};
      if (!root || statements.has(root) || (how !== "handed" && links.length === 0)) return;
      const [origin, name] = [originOf(root), lastName(root, links)];
      const isSetter = how !== "called" || SETTER.test(name);
      const calls = links.filter((link) => link === CALL).length;
      const hasArguments = node.type !== "CallExpression" || node.arguments.length > 0;
      const isWanted = origin
        ? how !== "called" || discarded || (calls === 1 && ((isSetter && hasArguments) || SETTINGS_GETTER.test(name)))
        : calls === Number(how === "called") &&
          links.length > calls &&
          (how === "assigned"
            ? SETTING.test(name) && root.type !== "ThisExpression"
            : how === "called" && discarded && CERTAIN.test(name));
      if (!isWanted) return;
      const isTopLevel = !ancestors.some((ancestor) => /Function/.test(ancestor.type));
      const count = links.length + Number(how === "handed");
      statements.set(root, { root, origin, path: pathOf(links), links: count, name, isSetter, isTopLevel });
    };
    consider(changedBy(node), "assigned");
    for (const target of handedOver(node, discarded)) consider(target, "handed");
    if (node.type === "CallExpression") consider(node, "called");
  });
  return { statements: [...statements.values()], imports };
}
