import { crc32 } from "node:zlib";
import { packageOf } from "../paths.js";
import { added } from "../reflection/source.js";
import { type Edit, insert } from "../syntax/edits.js";
import { RECORDER } from "../syntax/names.js";
import { type Import, MAY_CONFIGURE, mayBePackage, scanModule } from "../syntax/statements.js";
import { parse } from "../syntax/tree.js";
import { IMPORT_NOTE, isRelative } from "./files.js";
import type { Rewrite } from "./rewrites.js";

function noteImport({ node, specifier, isBare }: Import): Edit[] {
  if (specifier !== undefined && (!mayBePackage(specifier) || (isRelative(specifier) && !packageOf(specifier))))
    return [];
  if (node.type === "ImportExpression") {
    const end = node.start + "import".length;
    return [insert(node.start, added(`${RECORDER}.import(${isBare},(s,o)=>`)), insert(end, added("(s,o))"))];
  }
  if (node.type === "CallExpression") {
    return [insert(node.callee.start, added(`${RECORDER}.require(${isBare},`)), insert(node.callee.end, added(")"))];
  }
  // A module of its own, so that it runs in its turn among the imports.
  return [insert(node.end, `;import ${JSON.stringify(`${IMPORT_NOTE}${Number(isBare)}${specifier}`)};`)];
}

/** Tells the recorder of each package that a module imports, and lets it follow the statements that may configure one. */
export const watchPackages: Rewrite = {
  applies: (code) =>
    /\b(from|import|require)\s*\(?\s*["'`](?!node:|heddle["'/]|@heddle\/)|\b(import|require)\(\w/.test(code) ||
    MAY_CONFIGURE.test(code),
  edits(code, sourceType, path) {
    if (packageOf(path)) return [];
    const { statements, imports } = scanModule(parse(code, sourceType), mayBePackage);
    const file = crc32(path).toString(36);
    return [
      ...statements.flatMap(({ root, name, isSetter, links }, i) => [
        insert(
          root.start,
          added(`${RECORDER}.at("${file} ${i}","${name.replace(/[^\w$]/g, "_")}",${isSetter},${links},`),
        ),
        insert(root.end, added(")")),
      ]),
      ...imports.flatMap(noteImport),
    ];
  },
};
