import type { AnyNode } from "acorn";
import { HOOKS_KEY } from "../reflection/class-hooks.js";
import { openClass } from "../syntax/classes.js";
import { type Edit, insert } from "../syntax/edits.js";
import { CLASS_HOOKS, THIS_GETTER } from "../syntax/names.js";
import { parse, thisBoundary, walk, writtenKey } from "../syntax/tree.js";

export interface Rewrite {
  /** A cheap test that spares most files a parse. */
  applies(code: string): boolean;
  edits(code: string, sourceType: "module" | "script", path: string): Edit[];
}

/**
 * The inspector shows an arrow's variables but not its `this`. So a getter for `this` is put in a scope around the
 * arrow, and a function that is never called mentions it to keep it there. The arrow's own text does not change.
 */
const revealThis: Rewrite = {
  applies: (code) => /\bthis\b/.test(code) && code.includes("=>"),
  edits(code, sourceType) {
    const arrows = new Map<AnyNode, string | undefined>();
    walk(parse(code, sourceType), (node, ancestors) => {
      if (node.type !== "ThisExpression") return;
      const boundary = thisBoundary(node, ancestors);
      ancestors.forEach((ancestor, i) => {
        if (i > boundary && ancestor.type === "ArrowFunctionExpression")
          arrows.set(ancestor, inferredName(ancestors[i - 1]));
      });
    });
    const quoted = [...arrows].map(([arrow, name]) => [arrow, name === undefined ? "" : JSON.stringify(name)] as const);
    return [
      ...quoted.map(([{ start }, key]) => insert(start, `(${THIS_GETTER}=>(()=>${THIS_GETTER},${key && `{${key}:`}`)),
      ...quoted.toReversed().map(([{ end }, key]) => insert(end, `${key && `}[${key}]`}))(()=>this)`)),
    ];
  },
};

function inferredName(parent: AnyNode | undefined): string | undefined {
  if (parent?.type === "VariableDeclarator") return writtenKey(parent.id, false);
  return parent?.type === "Property" || parent?.type === "PropertyDefinition"
    ? writtenKey(parent.key, parent.computed)
    : undefined;
}

const openClasses: Rewrite = {
  applies: (code) => /\bclass\b/.test(code) && /\s#[\p{ID_Start}$_]/u.test(code),
  edits(code, sourceType) {
    const edits: Edit[] = [];
    const program = parse(code, sourceType);
    walk(program, (node) => {
      if (node.type === "ClassDeclaration" || node.type === "ClassExpression") edits.push(...openClass(node, code));
    });
    const first = program.body.find((statement) => !("directive" in statement));
    if (!first || edits.length === 0) return [];
    return [insert(first.start, `const ${CLASS_HOOKS}=globalThis[Symbol.for("${HOOKS_KEY}")];`), ...edits];
  },
};

export const REWRITES: readonly Rewrite[] = [revealThis, openClasses];

export function mayNeedEdits(source: string): boolean {
  return revealThis.applies(source) || (/\bclass\b/.test(source) && source.includes(".#"));
}
