// What the user calls a variable. Compilers turn an import into a member of an object with a name of their own.
import type { Description } from "../objects/description.js";
import { sourceTextAt } from "../stacks.js";
import { ARGUMENTS, PRIVATE_THIS, THIS } from "../syntax/names.js";
import { walk, writtenKey } from "../syntax/tree.js";

/** What esbuild, vite and vitest call the objects that stand for an imported module. */
export const COMPILED_IMPORT = /^(import_\w+|__vite_ssr_import_\d+__|__vi_import_\d+__)$/;

export function displayName(name: string): string {
  return name === THIS || name === PRIVATE_THIS ? "this" : name === ARGUMENTS ? "arguments" : name;
}

export const withoutModule = (dotted: string): string =>
  dotted.replace(/^([\w$]+)\./, (whole, root) => (COMPILED_IMPORT.test(root) ? "" : whole));

/** Where in its script a function's analysed text has `offset`. */
export function placeIn({ analysis, internals }: Description, offset = 0): { line: number; column: number } {
  // V8 locates a function by its parameter list, not by its first character.
  const head = analysis.text.slice(0, analysis.anchor).split("\n");
  const { lineNumber = 0, columnNumber = 0 } = internals.location ?? {};
  const before = analysis.text.slice(0, offset).split("\n");
  const indent = head.length === 1 && before.length === 1 ? columnNumber - analysis.anchor : 0;
  return { line: lineNumber - head.length + before.length, column: indent + (before.at(-1)?.length ?? 0) };
}

/** What the source says where the function has `module.member`: an import may be renamed, or be a default or a namespace. */
export function importedName(description: Description, module: string, member: string): string {
  let offset: number | undefined;
  walk(description.analysis.root, (node) => {
    if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return;
    if (node.object.name === module && writtenKey(node.property, node.computed) === member) offset ??= node.start;
  });
  if (offset === undefined) return member;
  const { line, column } = placeIn(description, offset);
  const [, name, next] = /^([\w$]+)(?:\.([\w$]+))?/.exec(sourceTextAt(description.script, line, column) ?? "") ?? [];
  return name === undefined ? member : next === member ? `${name}.${member}` : name;
}
