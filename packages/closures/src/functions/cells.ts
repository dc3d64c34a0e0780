import { ClosureError } from "../errors.js";
import type { Binding } from "../objects/description.js";
import { programScripts } from "../objects/discovery.js";
import { type Scope, type Script, scopeOf, textOf, textsOf } from "../reflection/inspector.js";
import { ownValue } from "../reflection/objects.js";

function scopeFor({ owner, name }: Binding): Scope | undefined {
  return scopeOf(owner.internals, name);
}

/** Under CommonJS and vitest, a module's variables belong to a nameless function around it. */
export function isTopLevel(binding: Binding): boolean {
  const scope = scopeFor(binding);
  if (!scope || /^(Module|Script)/.test(scope.description)) return true;
  const { scopes } = binding.owner.internals;
  const outer = scopes.slice(scopes.indexOf(scope));
  const wrappers = scopes.some((each) => Object.keys(each.object).some((name) => name.startsWith("__vite_ssr")))
    ? 2
    : 1;
  return (
    !binding.owner.script.isModule &&
    outer.length <= wrappers &&
    outer.every((each) => /^(Closure|Block)$/.test(each.description))
  );
}

/** Scopes have no identity. Two snapshots that differ at all are of different scopes; two alike may be of one. */
function looksShared(a: Binding, b: Binding): boolean {
  const [first, second] = [scopeFor(a), scopeFor(b)];
  if (!first || !second) return first === second;
  if (a.owner.script !== b.owner.script) return !b.assigned && isTopLevel(a) && isTopLevel(b) && isImport(b);
  const names = Object.keys(first.object);
  return (
    first.description === second.description &&
    names.length === Object.keys(second.object).length &&
    names.every((name) => Object.is(ownValue(first.object, name), ownValue(second.object, name)))
  );
}

function isImport({ owner, name }: Binding): boolean {
  return owner.script.isModule && importsName(owner.script, name);
}

/** A scope that holds one of the functions closing over it cannot be a lookalike: each call makes new functions. */
function isCertain(writer: Binding, sharers: readonly Binding[]): boolean {
  if (isTopLevel(writer)) return true;
  const variables = scopeFor(writer)?.object ?? {};
  const held = Object.keys(variables).map((name) => ownValue(variables, name));
  return sharers.some(({ owner }) => held.includes(owner.fn));
}

/** A variable that some function assigns. */
export interface Cell {
  readonly writer: Binding;
  /** Its own name, then those that imports and exports give it. */
  readonly names: readonly string[];
}

export function assignCells(bindings: readonly Binding[], subject: string): Cell[] {
  const cells: Cell[] = [];
  for (const writer of bindings) {
    if (!writer.assigned || writer.cell !== undefined) continue;
    const names = isTopLevel(writer) && !writer.owner.fromPackage ? aliasesOf(writer.name) : [writer.name];
    const mayBeIt = (other: Binding) =>
      (other.owner.script === writer.owner.script ? [writer.name] : names).includes(other.name);
    const sharers = bindings.filter(
      (other) =>
        other === writer || (mayBeIt(other) && Object.is(other.value, writer.value) && looksShared(writer, other)),
    );
    if (sharers.length > 1 && !isCertain(writer, sharers)) {
      throw new ClosureError(
        "CANNOT_SEND",
        `${subject} because of "${writer.name}": a function assigns this local variable, and there is no telling whether others share it`,
        "Keep the value in an object (state.value) or in a top-level variable.",
        { path: writer.name },
      );
    }
    for (const sharer of sharers) sharer.cell = cells.length;
    cells.push({ writer, names });
  }
  return cells;
}

const renames = new WeakMap<Script, (readonly [from: string, to: string])[]>();

// `a as b` in an import or an export; then what esbuild and vitest make of the latter.
const RENAMES = [
  /(?<![\w$])(?<from>[\w$]+)\s+as\s+(?<to>[\w$]+)(?=\s*[,}])/g,
  /(?<![\w$])(?<to>[\w$]+)"?(?::\s*\(\)\s*=>\s*|", \(\) => \{ try \{ return )(?:[\w$]+\.)?(?<from>[\w$]+)(?=\s*[,}])/g,
];

function renamesIn(script: Script): (readonly [from: string, to: string])[] {
  const found =
    renames.get(script) ??
    RENAMES.flatMap((pattern) =>
      [...textOf(script).matchAll(pattern)].map(({ groups }) => [groups?.from ?? "", groups?.to ?? ""] as const),
    );
  renames.set(script, found);
  return found;
}

/** A name, and all that the program's modules turn it into. */
function aliasesOf(name: string): string[] {
  const scripts = programScripts();
  // Asking for all at once starts the debugger once.
  textsOf(scripts);
  const all = scripts.flatMap(renamesIn);
  const names = new Set([name]);
  for (const known of names) for (const [from, to] of all) if (from === known) names.add(to);
  return [...names];
}

function importsName(script: Script, name: string): boolean {
  return (textOf(script).match(/\bimport\b[^"'(;]*\bfrom\b/g) ?? []).some((clause) =>
    clause.split(/[^\w$]+/).includes(name),
  );
}
