// A fingerprint is made of parts that a person could name. Each has a digest of its own contents, and links to others.

import { ByteWriter } from "../bytes.js";
import { PACKAGE } from "../graph/naming.js";
import { writePrimitive } from "../graph/writer.js";
import { installationIn } from "./packages.js";

export interface Ingredient {
  /** Such as "the value `rate`". No two in a fingerprint have the same. */
  readonly name: string;
  /** FILE:LINE in the user's source: of a function, or of the function that captures a value. */
  readonly position?: string;
  readonly digest: string;
}

export interface Fingerprint {
  /** The SHA-256 of everything, in hex. */
  readonly digest: string;
  /** To explain a difference. The first is the function or the value that was captured. */
  readonly ingredients: readonly Ingredient[];
  /** This process's keys for the classes, symbols and packages in it, in an order that the digest decides. */
  readonly identities: readonly string[];
}

/** An object, by the part that holds it and its number there. */
export interface Place {
  readonly part: Part;
  readonly index: number;
}

export class Part {
  readonly contents = new ByteWriter();
  /** To objects of other parts, or to primitives. They are asked for at the end, when everything has its place. */
  readonly links: (() => Place | Ingredient)[] = [];
  /** What counts towards the whole, and may come and go without this part's having changed. */
  readonly beside: Ingredient[] = [];
  /** Those of the fingerprints that it stands for. */
  readonly included: string[] = [];

  constructor(
    readonly name: string,
    readonly position?: string,
  ) {}

  write(...primitives: unknown[]): this {
    for (const primitive of primitives) writePrimitive(this.contents, primitive);
    return this;
  }
}

export const digestOfList = (primitives: readonly unknown[]): string => {
  const out = new ByteWriter();
  for (const primitive of primitives) writePrimitive(out, primitive);
  return out.digest();
};

export class Recipe {
  readonly #parts: Part[] = [];
  readonly #packages = new Map<string, Part>();
  readonly #places = new Map<string, Place>();
  readonly #identities: string[] = [];

  add(name: string, position?: string): Part {
    const part = new Part(name, position);
    this.#parts.push(part);
    return part;
  }

  addPackage(name: string, folder: string | undefined): Part {
    const known = this.#packages.get(folder ?? name);
    if (known) return known;
    const { digest, folders = [] } = folder === undefined ? {} : installationIn(folder);
    const part = this.add(`the package ${name}`).write(digest);
    this.#packages.set(folder ?? name, part);
    this.#identities.push(...folders.map((each) => PACKAGE + each));
    return part;
  }

  identify(key: string, place: Place): void {
    this.#identities.push(key);
    if (!this.#places.has(key) && !key.startsWith(PACKAGE)) this.#places.set(key, place);
  }

  /** Makes `part` stand for what another fingerprint was taken of. */
  include(part: Part, { digest, ingredients: [root, ...others], identities }: Fingerprint): void {
    part.write(root?.digest ?? digest).included.push(digest);
    for (const other of others)
      part.beside.push({ ...other, name: other.name.replace(/(?<= in )the value(?! `)/, () => part.name) });
    for (const [index, key] of identities.entries()) {
      const place = this.#places.get(key);
      if (place) part.write(index).links.push(() => place);
      this.identify(key, { part, index: -1 - index });
    }
  }

  finish(): Fingerprint {
    const counts = new Map<string, number>();
    const unique = (name: string) => {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return count === 1 ? name : `${name} (${count})`;
    };
    const listed = new Map<string, Ingredient>();
    /** Several functions may use one variable, helper or package, which is listed once. */
    const list = (ingredient: Ingredient): string => {
      const key = ingredient.name + ingredient.digest;
      const known = listed.get(key) ?? { ...ingredient, name: unique(ingredient.name) };
      listed.set(key, known);
      return known.name;
    };
    const labels = new Map(this.#parts.map((part, number) => [part, { number, name: unique(part.name) }]));
    const whole: string[] = [];
    // Names keep an ingredient apart from changes elsewhere, and numbers keep the whole apart from names.
    const parts = [...labels].map(([part, { name }]) => {
      const [contents, links] = [part.contents.digest(), part.links.map((link) => link())];
      const byNumber = links.flatMap((to): unknown[] =>
        "part" in to ? [labels.get(to.part)?.number, to.index] : [to.digest],
      );
      const byName = links.flatMap((to): unknown[] =>
        "part" in to ? [labels.get(to.part)?.name, to.index] : [list(to), 0],
      );
      whole.push(digestOfList([contents, ...byNumber, ...part.included, ...part.beside.map(({ digest }) => digest)]));
      const ingredient = { name, position: part.position, digest: digestOfList([contents, ...byName]) };
      listed.set(part.name + ingredient.digest, listed.get(part.name + ingredient.digest) ?? ingredient);
      return { part, ingredient };
    });
    const ingredients = parts.map(({ part, ingredient }) => {
      // Of several with one name, it matters which this part has.
      const numbered = part.beside.flatMap((each) => (list(each) === each.name ? [] : list(each)));
      return numbered.length === 0
        ? ingredient
        : { ...ingredient, digest: digestOfList([ingredient.digest, ...numbered]) };
    });
    const names = new Set(ingredients.map(({ name }) => name));
    const others = [...listed.values()].filter(({ name }) => !names.has(name));
    return { digest: digestOfList(whole), ingredients: [...ingredients, ...others], identities: this.#identities };
  }
}
