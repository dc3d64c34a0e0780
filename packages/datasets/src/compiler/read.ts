// Reads a function that has just been captured. Whatever is not understood is opaque, and is given all that it mentions.
import { type Captured, type FunctionView, viewsOf } from "@heddle/closures";
import { BUILT_INS } from "./built-ins.js";
import { isPlain, isPrimitive } from "./captures.js";
import { type Bound, binary, constant, type Expression, get, make, type Obstacle, variable } from "./program.js";
import { StatementReader } from "./read-statements.js";
import { type FunctionSyntax, Scope, type Syntax, type SyntaxOf, UNKNOWN, Unreadable, writtenKey } from "./scope.js";

const MAX_EXPRESSIONS = 2000;
const GLOBAL_CONSTANTS = /^(undefined|NaN|Infinity|(Math|Number)\.[A-Z][A-Z_\d]*)$/;
const UNREAD_OPERATORS = new Set(["delete", "in", "instanceof"]);

/** The names in `a.b.c`. */
function namesOf(node: Syntax): string[] | undefined {
  if (node.type === "Identifier") return [node.name];
  if (node.type !== "MemberExpression" || node.optional) return undefined;
  const [names, key] = [namesOf(node.object), writtenKey(node.property, node.computed)];
  return names && key !== undefined ? [...names, key] : undefined;
}

/** Compilers call an imported function as `(0, module.name)()`. */
const calleeOf = (node: Syntax): Syntax =>
  node.type === "SequenceExpression" &&
  node.expressions.length === 2 &&
  node.expressions[0]?.type === "Literal" &&
  namesOf(node.expressions[1]!)
    ? node.expressions[1]!
    : node;

const shown = (names: readonly string[] | undefined) => names?.join(".").replace(/^(__vi\w+|import_\w+)\./, "");

class Reader extends StatementReader {
  readonly objects: object[] = [];
  readonly paths: (readonly string[])[] = [];
  obstacle: Obstacle | undefined;
  mutation: Obstacle | undefined;
  readonly #inlining = new Set<FunctionView>();
  #expressions = 0;

  constructor(private readonly views: ReadonlyMap<unknown, FunctionView>) {
    super();
  }

  /** What one of the program's functions returns. That of an async one is awaited only if it is the outermost. */
  call(view: FunctionView, path: readonly string[], args: readonly Expression[]): Expression {
    const node = (view.syntax.type === "Property" ? view.syntax.value : view.syntax) as FunctionSyntax;
    const scope = Scope.of(view, path);
    if (node.async) this.opaque(node, scope, "is async", []);
    this.#inlining.add(view);
    const result = this.inline(node, args, scope);
    this.#inlining.delete(view);
    return node.async && path.length > 0 ? make({ op: "opaque" }, result) : result;
  }

  protected opaque(node: Syntax, scope: Scope, reason: string, args = scope.mentionedIn(node)): Expression {
    this.obstacle ??= obstacleAt(node, scope, reason);
    return make({ op: "opaque" }, ...args);
  }

  protected effect(node: Syntax, scope: Scope): Expression {
    if (node.type !== "UpdateExpression") return this.expression(node, scope);
    return this.#assign(node.argument, scope, (old, store) =>
      store(make({ op: "unary", operator: node.operator }, old)),
    );
  }

  protected expression(node: Syntax, scope: Scope): Expression {
    if (++this.#expressions > MAX_EXPRESSIONS) throw new Unreadable("is too long");
    const read = (...nodes: Syntax[]) => nodes.map((each) => this.expression(each, scope));
    switch (node.type) {
      case "Literal":
        return node.regex
          ? make({ op: "regexp", source: node.regex.pattern, flags: node.regex.flags })
          : constant(node.value);
      case "Identifier":
      case "MemberExpression":
      case "CallExpression":
        return this.#chain(node, scope, (value) => value);
      case "ChainExpression":
        return this.expression(node.expression, scope);
      case "NewExpression": {
        const name = `new ${this.#global(node.callee, scope)}`;
        if (isBuiltIn(name, node.arguments)) return make({ op: "call", name }, ...read(...node.arguments));
        return this.opaque(node, scope, `calls new ${shown(namesOf(node.callee)) ?? "on a class"}`);
      }
      case "TemplateLiteral":
        return make(
          { op: "template" },
          ...node.quasis.flatMap(({ value }, at) => [
            constant(value.cooked),
            ...read(...node.expressions.slice(at, at + 1)),
          ]),
        );
      case "UnaryExpression":
        if (UNREAD_OPERATORS.has(node.operator)) break;
        return make({ op: "unary", operator: node.operator }, ...read(node.argument));
      case "BinaryExpression":
        if (UNREAD_OPERATORS.has(node.operator)) break;
        return make({ op: "binary", operator: node.operator }, ...read(node.left, node.right));
      case "LogicalExpression":
        return make({ op: "logical", operator: node.operator }, ...read(node.left, node.right));
      case "ConditionalExpression":
        return make({ op: "if" }, ...read(node.test, node.consequent, node.alternate));
      case "SequenceExpression":
        return make(
          { op: "sequence" },
          ...node.expressions.slice(0, -1).map((each) => this.effect(each, scope)),
          ...read(node.expressions.at(-1)!),
        );
      case "SpreadElement":
        return make({ op: "spread" }, ...read(node.argument));
      case "ArrayExpression":
        if (node.elements.includes(null)) return this.opaque(node, scope, "makes an array with holes");
        return make({ op: "array" }, ...read(...(node.elements as Syntax[])));
      case "ObjectExpression":
        return this.#object(node, scope);
      case "ArrowFunctionExpression":
        return node.async ? this.opaque(node, scope, "makes an async function") : this.lambda(node, scope);
      case "AssignmentExpression": {
        const operator = node.operator.slice(0, -1);
        return this.#assign(node.left, scope, (old, store) => {
          const value = this.expression(node.right, scope);
          if (["&&", "||", "??"].includes(operator)) return make({ op: "logical", operator }, old, store(value));
          return store(operator ? binary(operator, old, value) : value);
        });
      }
    }
    const what = "operator" in node ? node.operator : node.type.replace("Expression", "").toLowerCase();
    return this.opaque(node, scope, `uses ${what}`);
  }

  #object(node: SyntaxOf<"ObjectExpression">, scope: Scope): Expression {
    const names = node.properties.map((each) =>
      each.type === "Property" ? writtenKey(each.key, each.computed) : undefined,
    );
    const isOdd = node.properties.some(
      (each, at) =>
        each.type === "Property" &&
        (each.kind !== "init" || each.method || [undefined, "__proto__", "then"].includes(names[at])),
    );
    if (isOdd) return this.opaque(node, scope, "makes an object with a method or a computed name");
    // After a spread, V8 orders such fields otherwise than the standard does.
    if (names.some((name, at) => name !== undefined && names.indexOf(name) < at))
      return this.opaque(node, scope, "names a field twice");
    return make(
      { op: "object", names },
      ...node.properties.map((each) => this.expression(each.type === "Property" ? each.value : each.argument, scope)),
    );
  }

  #assign(
    target: Syntax,
    scope: Scope,
    body: (old: Expression, store: (value: Expression) => Expression) => Expression,
  ): Expression {
    if (target.type === "MemberExpression") {
      this.mutation ??= obstacleAt(target, scope, "changes an object, which may be one that it captured");
      return this.hold(this.expression(target.object, scope), (object) =>
        this.hold(this.#key(target, scope), (key) =>
          body(make({ op: "get" }, object, key), (value) => make({ op: "set" }, object, key, value)),
        ),
      );
    }
    const local = target.type === "Identifier" ? scope.find(target.name) : undefined;
    if (local?.op === "variable" && !scope.isConstant((target as SyntaxOf<"Identifier">).name))
      return body(local, (value) => make({ op: "assign", id: local.id }, value));
    return body(UNKNOWN, (value) =>
      this.opaque(target, scope, `assigns to ${shown(namesOf(target)) ?? "a pattern"}`, [
        value,
        ...scope.mentionedIn(target),
      ]),
    );
  }

  #key(node: SyntaxOf<"MemberExpression">, scope: Scope): Expression {
    const key = writtenKey(node.property, node.computed);
    return key === undefined ? this.expression(node.property, scope) : constant(key);
  }

  /** Members and calls. What follows a link is read inside it, since `?.` skips all of that. */
  #chain(node: Syntax, scope: Scope, rest: (value: Expression) => Expression): Expression {
    const outside = this.#outside(node, scope);
    if (outside) return rest(outside);
    const link = (member: SyntaxOf<"MemberExpression">, use: (object: Expression) => Expression) =>
      this.#chain(member.object, scope, (object) =>
        member.optional
          ? this.hold(object, (held) =>
              make({ op: "if" }, binary("==", held, constant(null)), constant(undefined), rest(use(held))),
            )
          : rest(use(object)),
      );
    if (node.type === "MemberExpression")
      return link(node, (object) => make({ op: "get" }, object, this.#key(node, scope)));
    if (node.type === "Identifier") {
      const local = scope.find(node.name)!;
      return rest(local === UNKNOWN ? this.opaque(node, scope, `uses ${node.name}`) : local);
    }
    if (node.type !== "CallExpression") return rest(this.expression(node, scope));

    const callee = calleeOf(node.callee);
    const args = () => node.arguments.map((each) => this.expression(each, scope));
    const [name, found] = [this.#global(callee, scope), this.#captured(callee, scope)];
    const view = found?.rest.length === 0 ? this.views.get(found.value) : undefined;
    const method = callee.type === "MemberExpression" ? `.${writtenKey(callee.property, callee.computed)}` : "";
    const spreads = node.arguments.some(({ type }) => type === "SpreadElement");
    if (!node.optional) {
      if (name && isBuiltIn(name, node.arguments)) return rest(make({ op: "call", name }, ...args()));
      if (found && view && !spreads && !this.#inlining.has(view)) return rest(this.call(view, found.path, args()));
      if (!name && callee === node.callee && callee.type === "MemberExpression" && BUILT_INS.has(method))
        return link(callee, (object) => make({ op: "call", name: method }, object, ...args()));
      if (callee.type === "Identifier" && scope.find(callee.name)?.op === "variable" && !spreads)
        return rest(make({ op: "apply" }, this.expression(callee, scope), ...args()));
    }
    const reason = `calls ${shown(namesOf(callee)) ?? (method.slice(1) || "a function")}()`;
    if (callee.type !== "MemberExpression" || namesOf(callee)) return rest(this.opaque(node, scope, reason));
    // The receiver is read, so that the reason is that of the first call in a row of them.
    return link(callee, (object) =>
      this.opaque(callee.property, scope, reason, [object, this.#key(callee, scope), ...args()]),
    );
  }

  /** The dotted name of one of the language's globals, or of a member of one. */
  #global(node: Syntax, scope: Scope): string | undefined {
    const names = namesOf(node);
    return names && !scope.find(names[0]!) && !scope.home.view.variables.has(names[0]!) ? names.join(".") : undefined;
  }

  /** Follows a dotted name from a captured variable, through modules and other holders of code, as far as data. */
  #captured(node: Syntax, scope: Scope) {
    const [name = "", ...rest] = namesOf(node) ?? [];
    const binding = scope.find(name) ? undefined : scope.home.view.variables.get(name);
    if (!binding || binding.isAssigned) return undefined;
    let { value } = binding;
    const path = [...scope.home.path, name];
    while (rest.length > 0 && typeof value === "object" && value && !this.#isPlain(value)) {
      const descriptor = Object.getOwnPropertyDescriptor(value, rest[0]!);
      if (Object.getPrototypeOf(value) !== Object.prototype || isPrimitive(descriptor?.value)) break;
      value = descriptor?.value;
      path.push(rest.shift()!);
    }
    return { value, path, rest };
  }

  readonly #plain = new Map<object, boolean>();

  #isPlain(value: object): boolean {
    if (!this.#plain.has(value)) this.#plain.set(value, isPlain(value));
    return this.#plain.get(value) === true;
  }

  /** What a dotted name stands for, if it does not start with one of the function's own variables. */
  #outside(node: Syntax, scope: Scope): Expression | undefined {
    const names = namesOf(node);
    if (!names || scope.find(names[0]!)) return undefined;
    const [name, found] = [this.#global(node, scope), this.#captured(node, scope)];
    if (name && GLOBAL_CONSTANTS.test(name))
      return constant(names.reduce((holder, key) => Reflect.get(holder, key), globalThis));
    if (name && BUILT_INS.get(name)?.isUnary) return this.unary((value) => make({ op: "call", name }, value));
    if (!found) return this.opaque(node, scope, `uses ${shown(names)}`);
    const { value, path, rest } = found;
    const view = this.views.get(value);
    if (isPrimitive(value) && typeof value !== "symbol") return rest.reduce(get, constant(value));
    if (
      view &&
      rest.length === 0 &&
      !this.#inlining.has(view) &&
      (value as () => void).length === 1 &&
      "params" in view.syntax &&
      view.syntax.params.length === 1
    )
      return this.unary((argument) => this.call(view, path, [argument]));
    if (typeof value !== "object" || !this.#isPlain(value as object))
      return this.opaque(node, scope, `uses ${shown(names)}, which is not plain data`);
    if (!this.objects.includes(value as object)) this.paths[this.objects.push(value as object) - 1] = path;
    return rest.reduce(get, make({ op: "captured", index: this.objects.indexOf(value as object) }));
  }
}

const isBuiltIn = (name: string, args: readonly Syntax[]) =>
  BUILT_INS.has(name) &&
  (!BUILT_INS.get(name)?.needsArgument || (args.length > 0 && args[0]?.type !== "SpreadElement"));

/** The position is worked out when asked for, since that reads a source map. */
const obstacleAt = (node: Syntax, { home }: Scope, reason: string): Obstacle => ({
  reason,
  get position() {
    return home.view.positionOf(node);
  },
});

export function read(captured: Captured, fn: unknown): Bound {
  const views = viewsOf(captured);
  const [view, reader, args] = [views.get(fn), new Reader(views), [variable(0), variable(1)]];
  const unread = (reason: string): Bound => {
    const obstacle = view
      ? obstacleAt(view.syntax, new Scope({ view, path: [], assigned: new Set() }), reason)
      : { reason };
    return { program: { body: make({ op: "opaque" }, ...args), captured: [], mutates: true, obstacle }, captured: [] };
  };
  if (captured.mock) return unread("uses a mock");
  if (captured.changesBuiltIns) return unread("runs in a program that has replaced one of the language's built-ins");
  const { name } = fn as () => void;
  const isGlobal = BUILT_INS.get(name)?.isUnary && Reflect.get(globalThis, name) === fn;
  if (!view && !isGlobal) return unread("is a package's, or is bound or native");
  try {
    const body = view ? reader.call(view, [], args) : make({ op: "call", name }, variable(0));
    const { objects, paths, mutation } = reader;
    const obstacle = reader.obstacle ?? (objects.length > 0 ? mutation : undefined);
    return { program: { body, captured: paths, mutates: mutation !== undefined, obstacle }, captured: objects };
  } catch (error) {
    if (error instanceof Unreadable) return unread(error.reason);
    throw error;
  }
}
