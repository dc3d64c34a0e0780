// Divides a payload into parts. Each function, and the value of each variable, begins one. Any other object belongs to
// the first part that reaches it, so nothing is read twice.

import { displayName } from "../functions/names.js";
import type { FunctionCode } from "../functions/payload.js";
import { Tag } from "../graph/format.js";
import { locate } from "../graph/naming.js";
import { writePrimitive } from "../graph/writer.js";
import { mapStack, nameInSource } from "../stacks.js";
import { nameOfPatch } from "../worlds/patches.js";
import { digestOfList, type Ingredient, type Part, type Place, type Recipe } from "./ingredients.js";
import { meaningOf } from "./meaning.js";
import { type Outline, Piece } from "./outline.js";
import { packagesFor } from "./packages.js";

type Code = NonNullable<Piece["function"]>;

/** A variable, or a member of a module or of `process`. */
interface Use {
  readonly name: string;
  readonly value: unknown;
  readonly isOnlyCalled?: boolean;
  /** The reference that its holder stands for, such as `process.env`. */
  readonly within?: string;
}

/** A place in a function's text, as a stack trace would give it. */
function frameAt({ filename, line, column, text }: FunctionCode, offset: number): string {
  const before = text.slice(0, offset).split("\n");
  const indent = before.length === 1 ? Math.max(0, column) : 0;
  return `${filename}:${line + before.length}:${indent + (before.at(-1)?.length ?? 0) + 1}`;
}

const positionOf = ({ code }: Code) => (code.fromPackage ? undefined : mapStack(frameAt(code, 1)).replace(/:\d+$/, ""));

/** A compiler puts a number after a name that shadows another. */
function writtenName(code: FunctionCode, name: string, offset = 0): string {
  const written = /\d$/.test(name) ? nameInSource(frameAt(code, offset)) : undefined;
  return written && name.startsWith(written) ? written : displayName(name);
}

const isExcerpt = (value: unknown): value is Piece => value instanceof Piece && value.tag === Tag.Excerpt;

const holderOf = (excerpt: Piece) => (excerpt.parts[0] as Piece).reference?.path.at(-1);

/** A function's variables, with the members of each excerpt after it. */
function usesOf({ code, variables }: Code): Use[] {
  const { calls, mentions } = meaningOf(code);
  const uses: Use[] = code.variables.map(({ name }, at) => ({
    name: writtenName(code, name, mentions[at]),
    value: variables[at],
    isOnlyCalled: calls[at] !== undefined,
  }));
  for (const { value } of uses) {
    if (!isExcerpt(value)) continue;
    const within = holderOf(value);
    for (let i = 0; i < value.properties.length; i += 3)
      uses.push({ name: String(value.properties[i]), value: value.properties[i + 2], within });
  }
  return uses;
}

export class Printer {
  /** The parts that stand for handles, by the place of each among the capture's. */
  readonly handles = new Map<number, Part>();
  readonly #labels = new Map<Piece, { readonly name: string; readonly user: Code }>();
  readonly #places = new Map<Piece, Place>();
  readonly #waiting: [Part, unknown][] = [];

  constructor(
    private readonly recipe: Recipe,
    { root, patches, pieces }: Outline,
    isFunction: boolean,
  ) {
    for (const { function: user } of pieces) {
      for (const { name, value } of user ? usesOf(user) : []) {
        if (user && value instanceof Piece && !this.#labels.has(value)) this.#labels.set(value, { name, user });
      }
    }
    const fn = root instanceof Piece ? root.function : undefined;
    const name = fn?.code.isClass ? meaningOf(fn.code).name : undefined;
    const title = name ? `the class \`${name}\`` : isFunction ? "the function" : "the value";
    this.#begin(recipe.add(title, fn && positionOf(fn)), root);
    for (const [holder, key, descriptor] of patches) {
      const name = nameOfPatch(holder, typeof key === "string" ? key : "[symbol]");
      const patch = new Piece(Tag.Array);
      patch.parts.push(holder, key, descriptor);
      this.#begin(recipe.add(`the change to ${name}`), patch);
    }
    for (const [part, value] of this.#waiting) this.#print(part, value);
  }

  #begin(part: Part, value: unknown): void {
    if (value instanceof Piece) this.#places.set(value, { part, index: 0 });
    this.#waiting.push([part, value]);
  }

  #print(part: Part, root: unknown): void {
    if (!(root instanceof Piece) || root.reference) {
      this.#write(part, root, []);
      return;
    }
    const queue = [root];
    for (const [index, piece] of queue.entries()) {
      const { tag, key, handle, parts, properties } = piece;
      if (key !== undefined) this.recipe.identify(key, { part, index });
      if (handle !== undefined) this.handles.set(handle, part);
      part.write(tag, key !== undefined, parts.length, properties.length);
      for (const value of parts) this.#write(part, value, queue);
      for (const value of properties) this.#write(part, value, queue);
      if (piece.function) this.#printFunction(part, piece.function, queue);
    }
  }

  #write(part: Part, value: unknown, queue: Piece[], hidesName = false): void {
    if (!(value instanceof Piece)) {
      writePrimitive(part.contents, value);
      return;
    }
    const isReference = value.reference !== undefined;
    part.contents.byte(isReference ? Tag.Reference : Tag.Seen);
    if (isReference) part.write(this.#referenceIn(part, value));
    else if (this.#placeOf(value, part, queue)?.part === part) part.write(this.#places.get(value)?.index);
    else part.write(null).links.push(() => this.#places.get(value) as Place);
    if (!value.function || hidesName) return;
    part.contents.byte(Tag.Function);
    part.write(value.function.name);
  }

  /** Gives a piece its place when it is first met. A prototype has to wait for its class. */
  #placeOf(piece: Piece, part: Part, queue: Piece[]): Place | undefined {
    if (this.#places.has(piece)) return this.#places.get(piece);
    const owner = piece.tag === Tag.Prototype ? (piece.parts[0] as Piece) : undefined;
    if (owner?.function && this.#placeOf(owner, part, queue)?.part !== part) return undefined;
    const { function: fn } = piece;
    const label = owner ? undefined : this.#labels.get(piece);
    if (fn) {
      const kind = fn.code.isClass ? "class" : "function";
      const declared = meaningOf(fn.code).name;
      const name = !declared || declared.replace(/\d+$/, "") === label?.name ? label?.name : declared;
      const title = name ? `the ${kind} \`${name}\`` : `a ${kind} in ${part.name.replace(/^a \w+ in /, "")}`;
      this.#begin(this.recipe.add(title, positionOf(fn)), piece);
    } else if (label) {
      this.#begin(this.recipe.add(`the value \`${label.name}\``, positionOf(label.user)), piece);
    } else if (piece.handle !== undefined) {
      this.#begin(this.recipe.add(`a shared value in ${part.name}`, part.position), piece);
    } else {
      this.#places.set(piece, { part, index: queue.push(piece) - 1 });
    }
    return this.#places.get(piece);
  }

  #referenceIn(part: Part, { reference }: Piece): string {
    const { module = "", path } = reference ?? {};
    const found = locate(module);
    if (found) this.#linkPackage(part, found.name, found.folder);
    return JSON.stringify([found ? `${found.name} ${found.file}` : module, path]);
  }

  #linkPackage(part: Part, name: string, folder: string | undefined): void {
    const place = { part: this.recipe.addPackage(name, folder), index: 0 };
    part.links.push(() => place);
  }

  #printFunction(part: Part, fn: Code, queue: Piece[]): void {
    const { digest, seesItself, readsCommand, calls } = meaningOf(fn.code);
    part.write(digest, seesItself && fn.name);
    for (const [at, { name, value, isOnlyCalled, within }] of usesOf(fn).entries()) {
      const ingredient = (title: string, primitives: readonly unknown[]) => ({
        name: title,
        position: part.position,
        digest: digestOfList(primitives),
      });
      // It is written as a link to an object is, so that the function is the same whichever the variable holds.
      const link = (to: Ingredient) => {
        part.contents.byte(Tag.Seen);
        part.write(null).links.push(() => to);
      };
      if (within === "env") {
        part.beside.push(ingredient(`the environment variable ${name}`, [name, value]));
        continue;
      }
      part.write(within && name);
      if (!(value instanceof Piece)) {
        link(ingredient(`the value \`${name}\``, [value]));
      } else if (value.reference) {
        link(ingredient(`the value \`${name}\``, [Tag.Reference, this.#referenceIn(part, value)]));
      } else if (within === "process" && name === "argv" && !value.parts.some((each) => each instanceof Piece)) {
        link(ingredient("the value `process.argv`", value.parts.slice(readsCommand ? 0 : 2)));
      } else if (value.tag === Tag.Excerpt) {
        part.write(value.parts.length, holderOf(value) === "env" || value.properties.length);
        for (const each of value.parts) this.#write(part, each, queue);
      } else if (value.tag === Tag.Facility) {
        const [kind, file] = value.parts as string[];
        // Only `import.meta` and the members of `require` show where the file is.
        const specifiers = calls[at] ?? (kind !== "meta" || fn.code.text.includes("createRequire") ? [undefined] : []);
        part.write(kind, !calls[at] && file);
        for (const [name, folder] of packagesFor(specifiers, file ?? "")) this.#linkPackage(part, name, folder);
      } else {
        this.#write(part, value, queue, isOnlyCalled);
      }
    }
  }
}
