// A payload, read without making or running any of what it describes.

import { hash } from "node:crypto";
import { ByteReader, damaged } from "../bytes.js";
import { type FunctionCode, type Header, openPayload } from "../functions/payload.js";
import { Flag, HAS_EXTRAS, Layout, Tag } from "../graph/format.js";
import { recall } from "../graph/identity.js";
import { GraphReader } from "../graph/reader.js";
import type { Reference } from "../modules/references.js";
import { ARRAY, BUILTINS, type Builtin } from "../objects/builtins.js";
import { privateAccess } from "../objects/private-members.js";
import type { AnyFunction } from "../reflection/source.js";

/** An object, a function or a symbol. What it holds are primitives and other pieces. */
export class Piece {
  readonly parts: unknown[] = [];
  /** In threes: key, flags and value. An accessor has one for each of its functions. */
  readonly properties: unknown[] = [];
  /** If it exists once in a process. */
  key?: string;
  reference?: Reference;
  /** Its place among the capture's handles. */
  handle?: number;
  function?: { readonly code: FunctionCode; readonly variables: unknown[]; name?: unknown };

  constructor(readonly tag: Tag) {}
}

export interface Outline {
  readonly header: Header;
  readonly root: unknown;
  readonly patches: readonly (readonly [holder: number, key: unknown, descriptor: unknown])[];
  readonly pieces: readonly Piece[];
}

export function outlineOf(bytes: Uint8Array): Outline {
  const { header, graph } = openPayload(bytes);
  const reader = new OutlineReader(new ByteReader(graph), header);
  const root = reader.readGraph();
  if (reader.input.peek() !== undefined) throw damaged("they go on after their end");
  for (const [id, member, cell] of header.links) reader.pieces[id]?.parts.push(member, cell);
  return { header, root, patches: reader.patches, pieces: reader.pieces };
}

const ORDINARY_FLAGS = Flag.Writable | Flag.Enumerable | Flag.Configurable;

const isView = ({ prototype }: Builtin) =>
  prototype === DataView.prototype || prototype instanceof Object.getPrototypeOf(Uint8Array);

const privatesOf = ({ key = "" }: Piece) => privateAccess(recall(key) as AnyFunction);

/** Mirrors CodeWriter, as CodeReader does. */
class OutlineReader extends GraphReader {
  readonly patches: [number, unknown, unknown][] = [];
  readonly #shapes: string[][] = [];
  readonly #identities: ReadonlyMap<number, string>;
  #handles = 0;

  constructor(
    input: ByteReader,
    private readonly header: Header,
  ) {
    super(input);
    this.#identities = new Map(header.identities);
  }

  get pieces(): Piece[] {
    return this.values as Piece[];
  }

  override read(): unknown {
    if ((this.input.peek() ?? 0) <= Tag.Seen) return super.read();
    const piece = new Piece(this.input.byte());
    const contents = this.#readShell(piece);
    piece.key ??= this.#identities.get(this.values.length);
    return this.added(piece, contents);
  }

  protected override readRoot(): unknown {
    const root = this.read();
    for (let left = this.input.count(); left > 0; left--) this.patches.push(this.list() as [number, unknown, unknown]);
    return root;
  }

  protected override readTrailer(): void {
    const entries = this.list();
    for (let i = 0; i < entries.length; i += 3) (entries[i] as Piece).parts.push(entries[i + 1], entries[i + 2]);
  }

  /** Returns how to read its contents. */
  #readShell(piece: Piece): (() => void) | undefined {
    const { input } = this;
    switch (piece.tag) {
      case Tag.Object:
        return () => this.#readProperties(piece);
      case Tag.Array:
        return () => this.#readArray(piece);
      case Tag.Instance:
        return this.#readInstance(piece);
      case Tag.Function:
        return this.#readFunction(piece);
      case Tag.RegisteredSymbol:
        return void piece.parts.push(input.string());
      case Tag.UniqueSymbol:
        piece.key = input.string();
        return void this.#readParts(piece, 1);
      case Tag.Reference: {
        const [module, ...path] = JSON.parse(input.string());
        piece.reference = { module, path };
        return undefined;
      }
      case Tag.Handle:
        piece.handle = this.#handles++;
        return void input.bytes();
    }
    this.#readParts(piece);
    if (piece.tag === Tag.ZodSchema) return () => this.#readParts(piece);
    if (piece.tag === Tag.Bound || piece.tag === Tag.Excerpt) return () => this.#readProperties(piece);
    if (piece.tag !== Tag.Prototype) return undefined;
    (piece.parts[0] as Piece).parts.push(piece);
    return () => {
      this.#readParts(piece, 1);
      this.#readProperties(piece);
    };
  }

  /** Each run of parts ends with its length, so that no two readings give the same list. */
  #readParts({ parts }: Piece, count = this.input.count()): void {
    for (let left = count; left > 0; left--) parts.push(this.read());
    parts.push(count);
  }

  #readArray(piece: Piece): void {
    if (this.input.byte()) this.#readParts(piece);
    else this.#readProperties(piece);
  }

  #readProperties({ parts, properties }: Piece): void {
    const { input } = this;
    const layout = input.count();
    if (layout === Layout.Descriptors) {
      for (let left = input.count(); left > 0; left--) {
        const [key, flags] = [this.read(), input.byte()];
        properties.push(key, flags, this.read());
        if (flags & Flag.Accessor) properties.push(key, flags, this.read());
      }
      if (!input.byte()) parts.push("inextensible");
      return;
    }
    if (layout === Layout.NewShape) this.#shapes.push(Array.from({ length: input.count() }, () => input.string()));
    const keys = this.#shapes.at(layout === Layout.NewShape ? -1 : layout - Layout.FirstShape) ?? [];
    for (const key of keys) properties.push(key, ORDINARY_FLAGS, this.read());
  }

  #readInstance(piece: Piece): () => void {
    const { input } = this;
    const { parts } = piece;
    const kind = input.byte();
    const builtin = BUILTINS[kind & ~HAS_EXTRAS] as Builtin;
    parts.push(kind, this.read());
    const buffer = isView(builtin) ? this.read() : builtin.prototype === ArrayBuffer.prototype ? null : undefined;
    parts.push(buffer);
    if (buffer === null) parts.push(hash("sha256", input.bytes()));
    else if (builtin.writeShell) this.#readParts(piece);
    let lateFields = 0;
    for (let left = input.count(); left > 0; left--) {
      const owner = this.read() as Piece;
      parts.push(owner);
      for (const _ of privatesOf(owner).fields) {
        const isLate = input.byte();
        parts.push(isLate, isLate ? undefined : this.read());
        lateFields += isLate;
      }
    }
    return () => {
      if (builtin.writeContents) this.#readParts(piece, input.count() * (builtin.prototype === Map.prototype ? 2 : 1));
      this.#readParts(piece, lateFields);
      if (builtin === ARRAY) this.#readArray(piece);
      else if (!builtin.opaque) this.#readProperties(piece);
      if (!(kind & HAS_EXTRAS)) return;
      this.#readProperties(piece);
      this.#readParts(piece);
    };
  }

  #readFunction(piece: Piece): () => void {
    const [index, ...parts] = this.list();
    const code = this.header.functions[Number(index)] as FunctionCode;
    const fn: NonNullable<Piece["function"]> = { code, variables: [] };
    piece.function = fn;
    piece.parts.push(...parts);
    return () => {
      fn.variables.push(...code.variables.map(() => this.read()));
      if (code.isClass) this.#readParts(piece, privatesOf(piece).staticFields.length + 2);
      this.#readProperties(piece);
      const { properties } = piece;
      const at = properties.findIndex(
        (key, i) => i % 3 === 0 && key === "name" && typeof properties[i + 2] === "string",
      );
      if (at >= 0 && !code.isClass) fn.name = properties.splice(at + 2, 1, "")[0];
    };
  }
}
