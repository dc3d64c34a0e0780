// The names to which a function's source gives new values. It says something even of code that cannot be read.
import { viewsOf, walkSyntax } from "@heddle/closures";
import { type Syntax, writtenKey } from "../../compiler/scope.js";
import type { Code } from "../operators.js";

export interface WrittenNames {
  /** As in `row.price *= 2`. */
  readonly assigned: ReadonlySet<string>;
  /** Those, and as in `{ price: 2 * row.price }` or `const price = 2`. */
  readonly made: ReadonlySet<string>;
}

function nameOf(node: Syntax | null | undefined): string | undefined {
  if (node?.type === "ChainExpression") return nameOf(node.expression);
  if (node?.type === "MemberExpression") return writtenKey(node.property, node.computed);
  return node?.type === "Identifier" ? node.name : undefined;
}

export function namesWrittenBy(code: Code): WrittenNames {
  const [assigned, made] = [new Set<string>(), new Set<string>()];
  const note = (name: string | undefined, value: Syntax | null | undefined, isField = false) => {
    if (name === undefined || nameOf(value) === name) return;
    made.add(name);
    if (isField) assigned.add(name);
  };
  for (const { syntax } of viewsOf(code).values()) {
    walkSyntax(syntax, (node, ancestors) => {
      if (node.type === "VariableDeclarator") note(nameOf(node.id), node.init);
      if (node.type === "UpdateExpression") note(nameOf(node.argument), null, node.argument.type !== "Identifier");
      if (node.type === "AssignmentExpression")
        note(nameOf(node.left), node.operator === "=" ? node.right : null, node.left.type !== "Identifier");
      if (node.type === "Property" && ancestors.at(-1)?.type === "ObjectExpression")
        note(writtenKey(node.key, node.computed), node.value);
    });
  }
  return { assigned, made };
}
