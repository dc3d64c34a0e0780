// What a function's text means: its syntax tree, without the spelling and the names that cannot change a result.

import { hash } from "node:crypto";
import type { AnyNode, CallExpression, ExpressionStatement, Program } from "acorn";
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
  /** For each of its variables, where the text first mentions it. */
  readonly mentions: readonly (number | undefined)[];
  /** For each variable that is only ever called, the first argument of each call, where that is a string. */
  readonly calls: readonly ((string | undefined)[] | undefined)[];
  /** It may read the first two of process.argv, which are the paths of Node and of the script. */
  readonly readsCommand: boolean;
}

const SPELLING = new Set(["start", "end", "range", "raw", "shorthand"]);
const FUNCTION = /^(ArrowFunction|Function|Class)Expression$/;

const meanings = new Map<string, Meaning>();

export function meaningOf(code: FunctionCode): Meaning {
  const key = JSON.stringify([code.text, code.strict, code.isClass, code.variables]);
  const meaning = meanings.get(key) ?? new Interpretation(code).meaning();
  meanings.set(key, meaning);
  return meaning;
}

class Interpretation {
  readonly #program: Program;
  /** The function or class itself and, for a method, its key. */
  readonly #fn: AnyNode;
  readonly #key: string | undefined;
  readonly #parents = new Map<unknown, AnyNode | undefined>();
  /** What stands for each mention of a variable. */
  readonly #labels = new Map<unknown, string>();
  /** Where a variable is read from its box, as `name.name`. */
  readonly #boxes = new Set<unknown>();
  /** Expressions that, if they are calls of `__name`, give a name which nothing can read. */
  readonly #idle = new Set<unknown>();
  /** Any name may matter: it is looked up as the code runs, or hoisted out of a block as only sloppy code does. */
  #keepsNames = false;
  #readsCommand = false;

  constructor(private readonly code: FunctionCode) {
    this.#program = parse(code.text, "script");
    const { expression } = this.#program.body[0] as ExpressionStatement;
    const method = expression.type === "ObjectExpression" ? expression.properties[0] : undefined;
    this.#fn = method?.type === "Property" ? method.value : expression;
    this.#key = method?.type === "Property" && !method.computed ? writtenKey(method.key, false) : undefined;
    walk(expression, (node, ancestors) => {
      const [parent, above] = [ancestors.at(-1), ancestors.at(-2)];
      const word = node.type === "Identifier" ? node.name : stringIn(node);
      const isHoisted = node.type === "FunctionDeclaration" && !above?.type.includes("Function");
      const isSloppy = isHoisted || node.type === "WithStatement" || word === "callee" || word === "caller";
      this.#parents.set(node, parent);
      this.#keepsNames ||= isSloppy && !code.strict;
      this.#readsCommand ||= word === "argv" && !skipsCommand(parent, above, ancestors.at(-3));
    });
  }

  meaning(): Meaning {
    const { strict, isClass, variables } = this.code;
    const fn = this.#fn;
    const { scopes, globalScope } = scopesOf(this.#program);
    const free = (globalScope?.through ?? []).map(({ identifier }) => identifier as AnyNode & { name: string });
    this.#keepsNames ||= free.some(({ name }) => name === "eval");
    const locals = scopes.flatMap((scope) => scope.variables);
    const observed = locals.flatMap((local, number) => this.#labelLocal(local, number));
    const mentions = variables.map(({ name }) => free.filter((identifier) => identifier.name === name));
    const calls = mentions.map((each, number) => this.#labelOuter(each, number));
    const usesArguments = locals.some(
      ({ name, scope, references }) => name === "arguments" && scope.block === (fn as unknown) && references.length > 0,
    );
    const parameters = "params" in fn && !usesArguments && !this.#keepsNames ? fn.params : undefined;
    const essence = [this.#essence(this.#program.body), strict, isClass, variables.map(({ cell }) => cell)];
    return {
      digest: hash("sha256", JSON.stringify(essence)),
      name: ("id" in fn && fn.id ? writtenKey(fn.id, false) : undefined) ?? this.#key,
      seesItself: this.#keepsNames || observed.includes(fn),
      arity: !parameters || parameters.at(-1)?.type === "RestElement" ? Number.POSITIVE_INFINITY : parameters.length,
      mentions: mentions.map(([first]) => first?.start),
      calls,
      readsCommand: this.#readsCommand,
    };
  }

  #callOf(callee: unknown): CallExpression | undefined {
    const parent = this.#parents.get(callee);
    return parent?.type === "CallExpression" && parent.callee === callee ? parent : undefined;
  }

  /** A local goes by its number, unless a function is named after it and is more than called. Returns such functions. */
  #labelLocal({ name, identifiers, references }: Variable, number: number): AnyNode[] {
    const mentions = [...new Set([...identifiers, ...references.map(({ identifier }) => identifier)])];
    const isOnlyCalled = references.every(
      ({ identifier, init }) =>
        init || this.#callOf(identifier) || namedBy(this.#parents.get(identifier)) === identifier,
    );
    const observed = mentions.flatMap((mention) => {
      const parent = this.#parents.get(mention);
      const named = functionNamedBy(mention, parent);
      // Any other is the value of an expression, and may be handed on without a mention of the variable.
      const isDeclared = parent === this.#fn || /^(FunctionDeclaration|VariableDeclarator)$/.test(parent?.type ?? "");
      if (isOnlyCalled) this.#idle.add(parent?.type === "VariableDeclarator" ? parent.init : parent);
      return named && !(isOnlyCalled && isDeclared && !named.type.startsWith("Class")) ? [named] : [];
    });
    const label = `local ${number} ${this.#keepsNames || name === "arguments" || observed.length > 0 ? name : ""}`;
    // In `catch (e) { var e = 1 }` one mention is of two variables.
    for (const mention of mentions) this.#labels.set(mention, (this.#labels.get(mention) ?? "") + label);
    return observed;
  }

  #labelOuter(mentions: readonly AnyNode[], number: number): Meaning["calls"][number] {
    const { name, cell } = this.code.variables[number] ?? {};
    const calls = mentions.map((mention) => {
      this.#labels.set(mention, `outer ${number} ${this.#keepsNames ? name : ""}`);
      const parent = this.#parents.get(mention);
      const isBox = parent?.type === "MemberExpression" && writtenKey(parent.property, parent.computed) === name;
      if (!isBox || (cell === undefined && !this.code.isClass)) return this.#callOf(mention);
      this.#boxes.add(parent);
      return this.#callOf(parent);
    });
    return calls.every(Boolean) && !this.#keepsNames ? calls.map((call) => stringIn(call?.arguments[0])) : undefined;
  }

  #essence(node: unknown): unknown {
    if (Array.isArray(node)) return node.filter((each) => each?.type !== "EmptyStatement").map(this.#essence, this);
    if (!isNode(node)) return node;
    if (node.type === "Identifier") return this.#labels.get(node) ?? [node.name];
    if (node.type === "MemberExpression" && this.#boxes.has(node)) return { box: this.#essence(node.object) };
    if (this.#idle.has(node) && namedBy(node)) return { named: this.#essence(namedBy(node)) };
    const template = node.type === "TemplateElement" ? this.#parents.get(node) : node;
    const isTagged = this.#parents.get(template)?.type === "TaggedTemplateExpression";
    if (node.type === "TemplateElement") return isTagged ? node.value : [node.value.cooked];
    if (!isTagged && stringIn(node) !== undefined) return { string: stringIn(node) };
    if (node.type === "Literal") return { [typeof node.value]: node.regex ?? String(node.value) };
    const fields = Object.entries(node).filter(([field]) => !SPELLING.has(field));
    const essence = Object.fromEntries(fields.map(([field, value]) => [field, this.#essence(value)]));
    const key = "key" in node && "computed" in node && !node.computed ? writtenKey(node.key, false) : undefined;
    // Only when written out does `__proto__: x` set the prototype.
    const isShort = key === "__proto__" && node.type === "Property" && node.shorthand;
    return key === undefined ? essence : { ...essence, key, isShort };
  }
}

function stringIn(node: AnyNode | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The target of `__name(target, "name")`, by which tsx keeps the names that its compiler changes. */
function namedBy(node: AnyNode | undefined): unknown {
  const isHelper =
    node?.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "__name";
  return isHelper && node.arguments.length === 2 && stringIn(node.arguments[1]) ? node.arguments[0] : undefined;
}

/** The function or class that takes its `name` from this mention of a variable. */
function functionNamedBy(mention: unknown, parent: AnyNode | undefined): AnyNode | undefined {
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
