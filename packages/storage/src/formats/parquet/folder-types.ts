// The types that files note for their folders' columns. A column has one only if it serves for all the files.
import { folderValueOf } from "../../schema/column.js";
import { Misfit } from "../../schema/misfit.js";
import { isNumeric, isTemporal } from "../../schema/scalars.js";
import { nameOf, type Scalar } from "../../schema/types.js";
import { folderColumns } from "../../stores/partition-folders.js";
import type { Noted } from "./folder-note.js";
import type { Footer, ReadSettings } from "./footer.js";

interface Column {
  /** Undefined among them for a file that notes none. */
  readonly types: Map<string, Scalar | undefined>;
  readonly texts: Set<string>;
}

export const notedValueOf = (type: Scalar, text: string | null): unknown =>
  folderValueOf({ name: "", type: { ...type, required: false }, spelling: {} }, text);

const isValue = (value: unknown) => value !== null && !(value instanceof Misfit);

const familyOf = (type: Scalar | undefined) =>
  type && (isNumeric(type) ? "number" : isTemporal(type) ? "time" : type.kind);

export class FolderTypes {
  readonly #columns = new Map<string, Column>();
  readonly #stored = new Set<string>();

  constructor(private readonly settings: ReadSettings) {}

  /** Those of the wanted columns that no file holds itself. */
  get names(): string[] {
    return [...this.#columns.keys()].filter((name) => !this.#stored.has(name));
  }

  add(path: string, { stored, noted }: Footer): this {
    for (const name of stored.keys()) this.#stored.add(name);
    for (const [name, text] of folderColumns(path)) {
      if (this.settings.columns?.includes(name) === false) continue;
      const column = this.#columns.get(name) ?? { types: new Map(), texts: new Set() };
      const type = noted.get(name);
      this.#columns.set(name, column);
      if (text !== null) column.texts.add(text);
      // A save of nothing but nulls notes a string, for want of anything better.
      if (text !== null || (type && type.kind !== "string")) column.types.set(type ? nameOf(type) : "", type);
    }
    return this;
  }

  settled(): Noted {
    return new Map(
      this.names.flatMap((name) => {
        const { types, texts } = this.#columns.get(name) as Column;
        if (new Set(Array.from(types.values(), familyOf)).size > 1) return [];
        const holds = (type: Scalar | undefined) =>
          type &&
          type.kind !== "json" &&
          !(type.kind === "decimal" && this.settings.decimals === "string") &&
          [...texts].every((text) => isValue(notedValueOf(type, text)));
        // In an order that does not depend on which footer was read first.
        const type = [...types.keys()]
          .sort()
          .map((word) => types.get(word))
          .find(holds);
        return type ? [[name, type] as const] : [];
      }),
    );
  }
}
