// Schemas and the calls that read with them, as TypeScript.
import { oneLine } from "@heddle/base";
import type { Column, Examined } from "./examine.js";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

const stringOf = (text: string) => oneLine(JSON.stringify(text));

/** Written in any other way, `__proto__` would set the object's prototype. */
const keyOf = (name: string) =>
  name === "__proto__" ? '["__proto__"]' : IDENTIFIER.test(name) ? name : stringOf(name);

/** For a type, or an option's value. */
function codeOf(value: unknown): string {
  if (typeof value === "string") return stringOf(value);
  if (Array.isArray(value)) return `[${value.map(codeOf).join(", ")}]`;
  if (value instanceof Map) return `new Map([${codeOf([...value][0])}] as const)`;
  if (typeof value !== "object" || value === null) return String(value);
  return `{ ${Object.entries(value)
    .map(([name, field]) => `${keyOf(name)}: ${codeOf(field)}`)
    .join(", ")} }`;
}

function fieldLines({ columns, rows }: Examined): string[] {
  const lineOf = ({ name, type, nulls, note }: Column) => {
    const isRequired = typeof type === "string" && nulls === 0 && rows > 0;
    return `  ${keyOf(name)}: ${codeOf(isRequired ? `${type}!` : type)},${note ? ` // ${oneLine(note)}` : ""}`;
  };
  return columns.map(lineOf);
}

export const schemaCode = (examined: Examined): string => ["{", ...fieldLines(examined), "} as const"].join("\n");

export function callCode(examined: Examined): string {
  const { table, options, hasSchema } = examined;
  const schema = hasSchema ? ["schema: {", ...fieldLines(examined), "},"] : [];
  const lines = [...schema, ...Object.entries(options).map(([name, value]) => `${name}: ${codeOf(value)},`)];
  const settings = lines.length > 0 ? `, {\n${lines.map((line) => `  ${line}\n`).join("")}}` : "";
  return `ctx.${table.format}(${codeOf(table.path)}${settings})`;
}

function isFree(name: string): boolean {
  try {
    return name !== "ctx" && Boolean(new Function(`"use strict"; async function f() { const ${name} = 0; }`));
  } catch {
    return false;
  }
}

/** Each table's call, as a constant that is named after it. */
export function declarations(tables: readonly Examined[]): string {
  const taken = new Set<string>();
  const lines = tables.map((examined) => {
    const words = examined.table.name.match(/[A-Za-z\d]+/g) ?? [];
    const stem = words.map((word, at) => (at > 0 ? word.replace(/./, (first) => first.toUpperCase()) : word)).join("");
    const base = stem !== "" && isFree(stem) ? stem : `table${stem.replace(/./, (first) => first.toUpperCase())}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base}${copy}`;
    taken.add(name);
    return `const ${name} = ${callCode(examined)};`;
  });
  return lines.join("\n\n");
}
