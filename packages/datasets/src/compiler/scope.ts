// The names that a function's code can see while it is read.
import { type FunctionView, walkSyntax } from "@heddle/closures";
import { type Expression, get, make } from "./program.js";

export type Syntax = FunctionView["syntax"];
export type SyntaxOf<Type extends Syntax["type"]> = Extract<Syntax, { type: Type }>;
export type FunctionSyntax = SyntaxOf<"ArrowFunctionExpression" | "FunctionExpression">;

/** The key that stands for any element of an array. */
export const ELEMENTS = "[]";
export const UNKNOWN = make({ op: "opaque" });

/** Thrown where nothing at all can be said of a function. */
export class Unreadable {
  constructor(readonly reason: string) {}
}

export function namesIn(pattern: Syntax | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesIn(each.type === "Property" ? each.value : each));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "VariableDeclaration":
      return pattern.declarations.flatMap(({ id }) => namesIn(id));
    default:
      return [];
  }
}

/** The name of a property, where it is written out. */
export function writtenKey(key: Syntax, computed: boolean): string | undefined {
  if (key.type === "Literal") return key.regex ? undefined : String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

export function contains(root: Syntax, ...types: Syntax["type"][]): boolean {
  let found = false;
  walkSyntax(root, ({ type }) => {
    found ||= types.includes(type);
  });
  return found;
}

/** One of the program's functions, and the names that lead to it. */
export interface Home {
  readonly view: FunctionView;
  readonly path: readonly string[];
  /** The names that it assigns to anywhere. */
  readonly assigned: ReadonlySet<string>;
}

export class Scope {
  /** Undefined until its declaration has been reached. */
  readonly #names = new Map<string, Expression | undefined>();
  readonly #constants = new Set<string>();

  constructor(
    readonly home: Home,
    private readonly outer?: Scope,
  ) {}

  /** The outermost scope of a function. What is hoisted anywhere in it is unknown. */
  static of(view: FunctionView, path: readonly string[]): Scope {
    const assigned = new Set<string>();
    const scope = new Scope({ view, path, assigned });
    walkSyntax(view.syntax, (node) => {
      if (node.type === "WithStatement") throw new Unreadable("has a with statement");
      if (node.type === "Identifier" && (node.name === "arguments" || node.name === "eval"))
        throw new Unreadable(`uses ${node.name}`);
      const isVar = node.type === "VariableDeclaration" && node.kind === "var";
      const hoisted = isVar
        ? node
        : /^(Function|Class)(Declaration|Expression)$/.test(node.type) && "id" in node && node.id;
      for (const name of namesIn(hoisted || null)) scope.declare(name, UNKNOWN);
      const isLoop = node.type === "ForOfStatement" || node.type === "ForInStatement";
      const target =
        node.type === "UpdateExpression"
          ? node.argument
          : node.type === "AssignmentExpression" || isLoop
            ? node.left
            : hoisted;
      for (const name of namesIn(target || null)) assigned.add(name);
    });
    return scope;
  }

  inner(names: readonly string[]): Scope {
    const scope = new Scope(this.home, this);
    for (const name of names) scope.#names.set(name, undefined);
    return scope;
  }

  declare(name: string, value: Expression): void {
    this.#names.set(name, value);
  }

  fix(names: readonly string[]): void {
    for (const name of names) this.#constants.add(name);
  }

  isConstant(name: string): boolean {
    return this.#names.has(name) ? this.#constants.has(name) : (this.outer?.isConstant(name) ?? false);
  }

  /** Undefined for a name from outside the function. */
  find(name: string): Expression | undefined {
    if (!this.#names.has(name)) return this.outer?.find(name);
    const value = this.#names.get(name);
    if (!value) throw new Unreadable(`uses ${name} above its declaration`);
    return value;
  }

  /** All that some code could get from the function's variables, following the property names that are written out. */
  mentionedIn(root: Syntax): Expression[] {
    const found: Expression[] = [];
    const pathTo = (node: Syntax): Expression | undefined => {
      if (node.type === "Identifier") return this.find(node.name);
      const key = node.type === "MemberExpression" ? writtenKey(node.property, node.computed) : undefined;
      const object = key !== undefined && pathTo((node as SyntaxOf<"MemberExpression">).object);
      return object ? get(object, key) : undefined;
    };
    walkSyntax(root, (node, ancestors) => {
      const holder = ancestors.findLast(({ type }) => type !== "ChainExpression");
      const parent = (holder ?? {}) as Partial<Record<"property" | "key" | "value" | "callee" | "tag", Syntax>> & {
        computed?: boolean;
      };
      if ((parent.property === node || (parent.key === node && parent.value !== node)) && !parent.computed)
        return false;
      if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration" && node.left.kind === "const") {
        const [list, id] = [pathTo(node.right), node.left.declarations[0]?.id];
        if (!list || id?.type !== "Identifier") return true;
        const body = this.inner([]);
        body.declare(id.name, get(list, ELEMENTS));
        found.push(make({ op: "unary", operator: "typeof" }, get(list, ELEMENTS)), ...body.mentionedIn(node.body));
        return false;
      }
      // A method is given its receiver whole.
      const called = parent.callee ?? parent.tag;
      const isMethod =
        node.type === "MemberExpression" &&
        (called === node || (called?.type === "ChainExpression" && called.expression === node));
      const path = isMethod ? undefined : pathTo(node);
      if (path) found.push(path);
      return !path;
    });
    return found;
  }
}
