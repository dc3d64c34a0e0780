// What a function's text means: its syntax tree, without the spelling and the names that cannot change a result.

import { hash } from "node:crypto";
import type { AnyNode, ExpressionStatement, Identifier } from "acorn";
import type { Variable } from "eslint-scope";
import type { FunctionCode } from "../functions/payload.js";
import { isNode, parse, scopesOf, walk, writtenKey } from "../syntax/tree.js";

export interface Meaning {
  readonly digest: string;
  /** As its source declares it. */
  readonly name: string | undefined;
  /** It can get hold of itself, and so read its `name`. */
  readonly seesItself: boolean;
  /** How many of its arguments it can observe. */
  readonly arity: number;
  /** For each of its variables, the first argument of each call to it. Undefined if it is not only called. */
  readonly calls: readonly ((string | undefined)[] | undefined)[];
  /** It may read the first two of process.argv, which are the paths of Node and of the script. */
  readonly readsCommand: boolean;
}

const SPELLING = new Set(["start", "end", "range", "raw", "shorthand"]);
const FUNCTION = /^(ArrowFunction|Function|Class)Expression$/;

const meanings = new Map<string, Meaning>();

export function meaningOf(code: FunctionCode): Meaning {
  const key = JSON.stringify([code.text, code.strict, code.isClass, code.variables]);
  const meaning = meanings.get(key) ?? read(code);
  meanings.set(key, meaning);
  return meaning;
}

function stringIn(node: AnyNode | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** What a call of `__name(target, "name")` names. With such calls, tsx keeps the names that its compiler changes. */
function namedBy(node: AnyNode | undefined): AnyNode | undefined {
  const isHelper =
    node?.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "__name";
  return isHelper && node.arguments.length === 2 && stringIn(node.arguments[1]) ? node.arguments[0] : undefined;
}

function read({ text, strict, isClass, variables }: FunctionCode): Meaning {
  const program = parse(text, "script");
  const { expression } = program.body[0] as ExpressionStatement;
  const method = expression.type === "ObjectExpression" ? expression.properties[0] : undefined;
  const fn = method?.type === "Property" ? method.value : expression;
  const { scopes, globalScope } = scopesOf(program);
  const free = (globalScope?.through ?? []).map(({ identifier }) => identifier as Identifier);
  const locals = scopes.flatMap((scope) => scope.variables);
  const parents = new Map<unknown, AnyNode | undefined>();
  /** Any name may matter: it is looked up as the code runs, or hoisted out of a block as only sloppy code does. */
  let keepsNames = free.some(({ name }) => name === "eval");
  let readsCommand = false;
  walk(expression, (node, ancestors) => {
    const [parent, above] = [ancestors.at(-1), ancestors.at(-2)];
    parents.set(node, parent);
    const word = node.type === "Identifier" ? node.name : stringIn(node);
    const isHoisted = node.type === "FunctionDeclaration" && !strict && !above?.type.includes("Function");
    keepsNames ||= isHoisted || node.type === "WithStatement" || (!strict && (word === "callee" || word === "caller"));
    readsCommand ||= word === "argv" && !skipsCommand(parent, above, ancestors.at(-3));
  });

  const callOf = (identifier: unknown) => {
    const parent = parents.get(identifier);
    return parent?.type === "CallExpression" && parent.callee === identifier ? parent : undefined;
  };
  const isOnlyCalled = ({ references }: Variable) =>
    references.every((use) =>
      use.isWriteOnly() ? use.init : callOf(use.identifier) || namedBy(parents.get(use.identifier)) === use.identifier,
    );
  const ownName = "id" in fn ? fn.id : undefined;
  const labels = new Map<unknown, string>();
  /** Calls of `__name` that give a name which nothing can read. */
  const idle = new Set<unknown>();
  let seesItself = keepsNames;

  for (const [number, local] of locals.entries()) {
    const mentions = [...new Set([...local.identifiers, ...local.references.map(({ identifier }) => identifier)])];
    const named = mentions.flatMap((mention) => functionNamedBy(mention as Identifier, parents.get(mention)) ?? []);
    // A function that is an expression of its own, or a default, may be handed on without any mention of its name.
    const isHidden = (each: AnyNode) =>
      each === fn || each.type === "FunctionDeclaration" || parents.get(each)?.type === "VariableDeclarator";
    const isUnseen = isOnlyCalled(local) && named.every((each) => isHidden(each) && !each.type.startsWith("Class"));
    const keepsName = keepsNames || local.name === "arguments" || (named.length > 0 && !isUnseen);
    seesItself ||= keepsName && named.includes(fn);
    for (const mention of mentions) {
      labels.set(mention, `${labels.get(mention) ?? ""}local ${number} ${keepsName ? local.name : ""}`);
      const parent = parents.get(mention);
      if (isUnseen) idle.add(parent?.type === "VariableDeclarator" ? parent.init : parent);
    }
  }
  const boxes = new Set<unknown>();
  const calls = variables.map(({ name, cell }, number) => {
    const mentions = free.filter((identifier) => identifier.name === name);
    const isBoxed = isClass || cell !== undefined;
    for (const mention of mentions) {
      labels.set(mention, `outer ${number} ${keepsNames ? name : ""}`);
      const parent = parents.get(mention);
      if (isBoxed && parent?.type === "MemberExpression" && isBox(parent, name)) boxes.add(parent);
    }
    const made = mentions.map((mention) => callOf(boxes.has(parents.get(mention)) ? parents.get(mention) : mention));
    return made.every(Boolean) && !keepsNames ? made.map((call) => stringIn(call?.arguments[0])) : undefined;
  });

  function essence(node: unknown): unknown {
    if (Array.isArray(node)) return node.filter((each) => each?.type !== "EmptyStatement").map(essence);
    if (!isNode(node)) return node;
    if (node.type === "Identifier") return labels.get(node) ?? [node.name];
    if (node.type === "MemberExpression" && boxes.has(node)) return { box: essence(node.object) };
    if (node.type === "CallExpression" && idle.has(node) && namedBy(node)) return { named: essence(namedBy(node)) };
    const isTagged = (template: unknown) => parents.get(template)?.type === "TaggedTemplateExpression";
    if (node.type === "TemplateElement") return isTagged(parents.get(node)) ? node.value : [node.value.cooked];
    if (stringIn(node) !== undefined && !isTagged(node)) return { string: stringIn(node) };
    if (node.type === "Literal") return { [typeof node.value]: node.regex ?? String(node.value) };
    const fields = Object.entries(node).flatMap(([field, value]) => {
      if (SPELLING.has(field)) return [];
      const key = field === "key" && "computed" in node && !node.computed ? writtenKey(value, false) : undefined;
      // Only when written out does `__proto__: x` set the prototype.
      return [
        [
          field,
          key === undefined
            ? essence(value)
            : { key, is: key === "__proto__" && "shorthand" in node && node.shorthand },
        ],
      ];
    });
    return Object.fromEntries(fields);
  }

  const usesArguments = locals.some(
    ({ name, scope, references }) => name === "arguments" && scope.block === (fn as unknown) && references.length > 0,
  );
  const parameters = "params" in fn && !usesArguments && !keepsNames ? fn.params : undefined;
  return {
    digest: hash("sha256", JSON.stringify([essence(expression), strict, isClass, variables.map(({ cell }) => cell)])),
    name:
      ownName?.name ?? (method?.type === "Property" && !method.computed ? writtenKey(method.key, false) : undefined),
    seesItself,
    arity: !parameters || parameters.at(-1)?.type === "RestElement" ? Number.POSITIVE_INFINITY : parameters.length,
    calls,
    readsCommand,
  };
}

const isBox = ({ property, computed }: AnyNode & { type: "MemberExpression" }, name: string) =>
  !computed && writtenKey(property, false) === name;

/** The function or class that takes its `name` from this mention of a variable. */
function functionNamedBy(mention: Identifier, parent: AnyNode | undefined): AnyNode | undefined {
  if (!parent) return undefined;
  if (parent.type !== "VariableDeclarator" && "id" in parent) return parent.id === mention ? parent : undefined;
  const value =
    parent.type === "VariableDeclarator" ? parent.init : "right" in parent && parent.left === mention && parent.right;
  return value && FUNCTION.test(value.type) ? value : undefined;
}

/** `process.argv[2]`, `process.argv.slice(2)`, `process.argv.length` or `process.argv.includes("--flag")`. */
function skipsCommand(argv?: AnyNode, member?: AnyNode, call?: AnyNode): boolean {
  if (member?.type !== "MemberExpression" || member.object !== argv) return false;
  const key = writtenKey(member.property, member.computed);
  const first = call?.type === "CallExpression" && call.callee === member ? call.arguments[0] : undefined;
  if (key === "slice") return first?.type === "Literal" && Number(first.value) >= 2;
  return key === "includes" ? stringIn(first)?.startsWith("-") === true : key === "length" || Number(key) >= 2;
}
