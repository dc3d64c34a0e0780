// Functions, statements and patterns, turned into expressions. Each is told what comes after it.
import { binary, constant, type Expression, get, make, variable } from "./program.js";
import {
  contains,
  type FunctionSyntax,
  namesIn,
  type Scope,
  type Syntax,
  type SyntaxOf,
  UNKNOWN,
  writtenKey,
} from "./scope.js";

export type Next = () => Expression;
type Step = (next: Next) => Expression;

const NOTHING = constant(undefined);
const LOOPS = /^(For|While|DoWhile)/;

const inTurn = (steps: readonly Step[], last: Next, at = 0): Expression =>
  steps[at]?.(() => inTurn(steps, last, at + 1)) ?? last();
const then = (effect: Expression, next: Next) => make({ op: "sequence" }, effect, next());

export abstract class StatementReader {
  #variables = 2;

  protected abstract expression(node: Syntax, scope: Scope): Expression;
  /** An expression whose value is not used. */
  protected abstract effect(node: Syntax, scope: Scope): Expression;
  /** Notes why the function must run as written. By default the code is given all that it mentions. */
  protected abstract opaque(node: Syntax, scope: Scope, reason: string, args?: Expression[]): Expression;

  /** Gives `body` a way to use a value any number of times. */
  protected hold(value: Expression, body: (held: Expression) => Expression, mayChange = false): Expression {
    if (!mayChange && (value.op === "constant" || value.op === "captured")) return body(value);
    const id = this.#variables++;
    return make({ op: "let", id }, value, body(variable(id)));
  }

  protected lambda(node: FunctionSyntax, scope: Scope): Expression {
    if (node.params.some(({ type }) => type === "RestElement")) return this.opaque(node, scope, "has a rest parameter");
    const parameters = node.params.map(() => this.#variables++);
    return make({ op: "lambda", parameters }, this.inline(node, parameters.map(variable), scope));
  }

  /** A lambda of one parameter. */
  protected unary(body: (argument: Expression) => Expression): Expression {
    const id = this.#variables++;
    return make({ op: "lambda", parameters: [id] }, body(variable(id)));
  }

  /** What calling a function gives, or for an async one what it resolves to. */
  protected inline(node: FunctionSyntax, args: readonly Expression[], outer: Scope): Expression {
    const scope = outer.inner(node.params.flatMap(namesIn));
    const bind = (values: readonly Expression[]) => {
      const steps = node.params.map((parameter, at): Step => {
        const isRest = parameter.type === "RestElement";
        const value = isRest ? make({ op: "array" }, ...values.slice(at)) : (values[at] ?? NOTHING);
        return (next) => this.#pattern(isRest ? parameter.argument : parameter, value, scope, next);
      });
      return inTurn(steps, () => {
        if (node.generator) return this.opaque(node.body, scope, "is a generator");
        if (node.body.type !== "BlockStatement") return this.expression(node.body, scope);
        return this.#statement(node.body, scope, () => NOTHING);
      });
    };
    const holdFrom = (held: Expression[]): Expression =>
      held.length < args.length ? this.hold(args[held.length]!, (value) => holdFrom([...held, value])) : bind(held);
    return holdFrom([]);
  }

  #pattern(node: Syntax, value: Expression, scope: Scope, next: Next): Expression {
    const parts = (whole: Expression, partsOf: (held: Expression) => (readonly [Syntax, Expression])[]) =>
      this.hold(whole, (held) =>
        inTurn(
          partsOf(held).map(
            ([target, part]) =>
              (rest) =>
                this.#pattern(target, part, scope, rest),
          ),
          next,
        ),
      );
    if (node.type === "Identifier") {
      const declare = (held: Expression) => {
        scope.declare(node.name, held);
        return next();
      };
      return this.hold(value, declare, scope.home.assigned.has(node.name));
    }
    if (node.type === "AssignmentPattern") {
      return parts(value, (held) => [
        [node.left, make({ op: "if" }, binary("===", held, NOTHING), this.expression(node.right, scope), held)],
      ]);
    }
    if (node.type === "ArrayPattern") {
      return parts(make({ op: "iterate" }, value), (held) =>
        node.elements.flatMap((element, at) => {
          if (element?.type !== "RestElement") return element ? [[element, get(held, String(at))] as const] : [];
          return [[element.argument, make({ op: "call", name: ".slice" }, held, constant(at))] as const];
        }),
      );
    }
    const { properties } = node as SyntaxOf<"ObjectPattern">;
    const names = properties.flatMap((each) => (each.type === "Property" ? [writtenKey(each.key, each.computed)] : []));
    if (names.length > 0 && names.every((name) => name !== undefined)) {
      return parts(value, (held) =>
        properties.map((each, at) =>
          each.type === "Property"
            ? [each.value, get(held, names[at]!)]
            : [each.argument, make({ op: "without", names }, held)],
        ),
      );
    }
    for (const name of namesIn(node)) scope.declare(name, UNKNOWN);
    return then(this.opaque(node, scope, "destructures by a computed name", [value, ...scope.mentionedIn(node)]), next);
  }

  #block(nodes: readonly Syntax[], outer: Scope, next: Next, leave?: Next): Expression {
    const scope = outer.inner(
      nodes.flatMap((node) => (node.type === "VariableDeclaration" && node.kind !== "var" ? namesIn(node) : [])),
    );
    // A function can be called from above its declaration, even if that is never reached.
    const hoisted = nodes.toSorted(
      (a, b) => Number(b.type === "FunctionDeclaration") - Number(a.type === "FunctionDeclaration"),
    );
    return inTurn(
      hoisted.map((node) => (rest) => this.#statement(node, scope, rest, leave)),
      next,
    );
  }

  /** `leave` is what follows a `break`. */
  #statement(node: Syntax, scope: Scope, next: Next, leave?: Next): Expression {
    switch (node.type) {
      case "BlockStatement":
        return this.#block(node.body, scope, next, leave);
      case "EmptyStatement":
        return next();
      case "ExpressionStatement":
        return then(this.effect(node.expression, scope), next);
      case "ReturnStatement":
        return node.argument ? this.expression(node.argument, scope) : NOTHING;
      case "ThrowStatement":
        return make({ op: "throw" }, ...scope.mentionedIn(node));
      case "IfStatement": {
        const exits = contains(node, "ReturnStatement", "BreakStatement");
        const after = exits ? next : () => NOTHING;
        const branch = (body?: Syntax | null) => (body ? this.#statement(body, scope, after, leave) : after());
        const choice = make(
          { op: "if" },
          this.expression(node.test, scope),
          branch(node.consequent),
          branch(node.alternate),
        );
        return exits ? choice : then(choice, next);
      }
      case "SwitchStatement":
        if (node.cases.some(({ consequent }) => consequent.some(({ type }) => type === "VariableDeclaration"))) break;
        return this.#switch(node, scope, next);
      case "BreakStatement":
        if (leave && !node.label) return leave();
        break;
      case "VariableDeclaration":
        if (node.kind !== "const" && node.kind !== "let") {
          if (node.kind !== "var") for (const name of namesIn(node)) scope.declare(name, UNKNOWN);
          break;
        }
        if (node.kind === "const") scope.fix(namesIn(node));
        return inTurn(
          node.declarations.map(
            ({ id, init }) =>
              (rest) =>
                this.#pattern(id, init ? this.expression(init, scope) : NOTHING, scope, rest),
          ),
          next,
        );
    }
    const name =
      node.type === "VariableDeclaration" ? node.kind : node.type.replace(/Statement|Declaration/, "").toLowerCase();
    return then(this.opaque(node, scope, LOOPS.test(node.type) ? "has a loop" : `has a ${name} statement`), next);
  }

  #switch({ discriminant, cases }: SyntaxOf<"SwitchStatement">, scope: Scope, next: Next): Expression {
    const from = (at: number) =>
      at < 0
        ? next()
        : this.#block(
            cases.slice(at).flatMap(({ consequent }) => consequent),
            scope,
            next,
            next,
          );
    return this.hold(this.expression(discriminant, scope), (value) =>
      cases.reduceRight(
        (otherwise, { test }, at) =>
          test
            ? make({ op: "if" }, binary("===", value, this.expression(test, scope)), from(at), otherwise)
            : otherwise,
        from(cases.findIndex(({ test }) => !test)),
      ),
    );
  }
}
