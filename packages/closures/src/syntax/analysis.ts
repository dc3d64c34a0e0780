import { messageOf } from "@heddle/base";
import type { AnyNode, Program } from "acorn";
import { Refusal } from "../errors.js";
import { type ClassSyntax, constructorOf, detachClass, openClass } from "./classes.js";
import { type Edit, insert, replace } from "./edits.js";
import { type Habits, habitsOf } from "./habits.js";
import { ARGUMENTS, CLASS_HOOKS, IMPORT, IMPORT_META, PRIVATE_THIS, THIS } from "./names.js";
import { parse, scopesOf, thisBoundary, walk } from "./tree.js";
import { isAssignedBy, newUse, recordUse, type Use } from "./uses.js";

export interface FreeVariable {
  readonly use: Use;
  assigned: boolean;
  /** Edits that turn each mention of the variable into `name.name`, at whose second half V8 then points. */
  readonly boxing: Edit[];
}

export interface Analysis {
  readonly form: "class" | "arrow" | "function" | "method";
  /** The source as an expression, which is what the edits apply to. A method is put in an object literal. */
  readonly text: string;
  readonly root: AnyNode;
  /** The place in `text` that V8 gives as the function's location. */
  readonly anchor: number;
  readonly edits: readonly Edit[];
  /** By their names after editing, so an arrow's `this` is among them. */
  readonly variables: ReadonlyMap<string, FreeVariable>;
  readonly class: ClassSyntax | undefined;
  /** The name by which a function mentions itself, if it does, and whether it assigns to that name. */
  readonly self: { readonly name: string; readonly assigned: boolean } | undefined;
  readonly usesOwnThis: boolean;
  readonly habits: Habits;
  /** #private names that it reads from an enclosing class. */
  readonly privateNames: readonly string[];
}

const WRAPPING = { expression: ["(", "\n)"], method: ["({", "\n})"] } as const;

const analyses = new Map<string, Analysis>();

/** With `declared`, a function's own name is taken to be a variable outside it. */
export function analyse(source: string, declared = false): Analysis {
  const key = `${Number(declared)}${source}`;
  const analysis = analyses.get(key) ?? analyseAfresh(source, declared);
  analyses.set(key, analysis);
  return analysis;
}

function parseFunction(source: string): { text: string; program: Program; root: AnyNode } {
  let reason = "it is not a function";
  for (const [before, after] of Object.values(WRAPPING)) {
    const text = before + source + after;
    try {
      const program = parse(text, "script");
      const [statement] = program.body;
      if (statement?.type !== "ExpressionStatement") continue;
      const { expression } = statement;
      const root = expression.type === "ObjectExpression" ? expression.properties[0] : expression;
      if (root) return { text, program, root };
    } catch (error) {
      if (before === WRAPPING.expression[0]) reason = messageOf(error);
    }
  }
  throw new Refusal(`its source cannot be read on its own (${reason})`, "Move the code into a top-level function.");
}

function references(program: Program) {
  const { scopes, globalScope } = scopesOf(program);
  const nameScope = scopes[1]?.functionExpressionScope ? scopes[1] : undefined;
  return { free: globalScope?.through ?? [], toSelf: nameScope?.variables[0]?.references ?? [] };
}

function analyseAfresh(source: string, declared: boolean): Analysis {
  const { text, program, root } = parseFunction(source);
  const { free, toSelf } = references(program);
  const outer = new Map<unknown, boolean>(
    [...free, ...(declared ? toSelf : [])].map((r) => [r.identifier, r.isWrite()]),
  );
  const habits = habitsOf(root, new Set(outer.keys()));
  const detached = root.type === "ClassExpression" ? detachClass(root, text) : undefined;
  const cuts = [...(detached?.cuts ?? [])];
  if (root.type === "Property" && root.computed) cuts.push(replace(root.key, "0"));
  if (root.type === "FunctionExpression" && root.id && declared) cuts.push(replace(root.id, ""));
  const edits = [...cuts, ...(root.type === "ClassExpression" ? openClass(root, text) : [])];
  const variables = new Map<string, FreeVariable>();
  const privateNames: string[] = [];
  let usesOwnThis = false;

  function mention(name: string, node: AnyNode, ancestors: readonly AnyNode[]): FreeVariable {
    const variable = variables.get(name) ?? { use: newUse(), assigned: false, boxing: [] };
    variables.set(name, variable);
    recordUse(variable.use, node, ancestors);
    return variable;
  }

  walk(root, (node, ancestors) => {
    if (cuts.some((cut) => cut.start <= node.start && node.end <= cut.end)) return false;
    const parent = ancestors.at(-1);
    if (node.type === "Identifier" && outer.has(node) && node.name !== CLASS_HOOKS) {
      const name = node.name === "arguments" ? ARGUMENTS : node.name;
      if (name === ARGUMENTS) edits.push(replace(node, name));
      const variable = mention(name, node, ancestors);
      const property = parent?.type === "AssignmentPattern" && parent.left === node ? ancestors.at(-2) : parent;
      const shorthand = property?.type === "Property" && property.shorthand;
      variable.assigned ||= outer.get(node) === true;
      variable.boxing.push(insert(node.start, shorthand ? `${name}:${name}.` : `${name}.`));
      // A shorthand's key and value may be one node.
      outer.delete(node);
    } else if (node.type === "ThisExpression") {
      const boundary = thisBoundary(node, ancestors);
      usesOwnThis ||= boundary === 0;
      if (boundary >= 0) return true;
      const isPrivate = parent?.type === "MemberExpression" && parent.property.type === "PrivateIdentifier";
      edits.push(replace(node, isPrivate ? PRIVATE_THIS : THIS));
      mention(isPrivate ? PRIVATE_THIS : THIS, node, ancestors);
    } else if (node.type === "PrivateIdentifier" && !ancestors.some((ancestor) => declares(ancestor, node.name))) {
      if (
        parent?.type !== "MemberExpression" ||
        parent.object.type !== "ThisExpression" ||
        thisBoundary(node, ancestors) >= 0
      ) {
        throw new Refusal(
          `it uses #${node.name} away from its class`,
          "Call it through its object: (x) => object.method(x).",
        );
      }
      if (isAssignedBy(parent, ancestors.at(-2))) {
        throw new Refusal(
          `it assigns this.#${node.name}, and only a copy would change`,
          "Use an accumulator, or return the value.",
          "ASSIGNS_CAPTURED_VARIABLE",
        );
      }
      edits.push(replace(node, `$${node.name}`));
      privateNames.push(node.name);
    } else if (
      node.type === "Super" &&
      root.type !== "ClassExpression" &&
      thisBoundary(node, ancestors) <= (root.type === "Property" ? 1 : -1)
    ) {
      throw new Refusal(
        "it uses super away from its class",
        "Call it through a method of the class, or name the base explicitly.",
      );
    } else if (node.type === "ImportExpression") {
      edits.push(replace({ start: node.start, end: node.start + "import".length }, IMPORT));
      mention(IMPORT, node, ancestors).boxing.push(insert(node.start, `${IMPORT}.`));
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      edits.push(replace(node, IMPORT_META));
      mention(IMPORT_META, node, ancestors).boxing.push(insert(node.start, `${IMPORT_META}.`));
    }
    return true;
  });

  const selfName = toSelf[0]?.identifier.name;
  return {
    form: detached
      ? "class"
      : root.type === "Property"
        ? "method"
        : root.type === "FunctionExpression"
          ? "function"
          : "arrow",
    text,
    root,
    anchor: anchorOf(root, text),
    edits,
    variables,
    class: detached?.syntax,
    self: selfName === undefined ? undefined : { name: selfName, assigned: toSelf.some((r) => r.isWrite()) },
    usesOwnThis,
    habits,
    privateNames,
  };
}

function declares(node: AnyNode, name: string): boolean {
  return (
    node.type === "ClassBody" &&
    node.body.some(
      (member) => member.type !== "StaticBlock" && member.key.type === "PrivateIdentifier" && member.key.name === name,
    )
  );
}

function anchorOf(root: AnyNode, text: string): number {
  if (root.type === "Property") return root.value.start;
  if (root.type === "FunctionExpression") return text.indexOf("(", root.id?.end ?? root.start);
  return (root.type === "ClassExpression" ? constructorOf(root)?.start : undefined) ?? root.start;
}
