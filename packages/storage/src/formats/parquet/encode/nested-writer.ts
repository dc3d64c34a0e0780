import type { ByteWriter } from "hyparquet-writer";
import { writeColumn } from "hyparquet-writer/src/column.js";
import { encodeNestedValues } from "hyparquet-writer/src/dremel.js";
import { schemaPathResolver } from "hyparquet-writer/src/schema.js";
import type { Column, Scale } from "../written-columns.js";
import { bench } from "./bench.js";
import { ColumnWriter } from "./column-writer.js";
import type { ColumnChunk, SchemaTree } from "./library-types.js";
import type { Codec } from "./pages.js";
import { isPlainlyOrdered } from "./statistics.js";

const PAGE_BYTES = 2 ** 20;

const pathsToLeaves = (node: SchemaTree): SchemaTree[][] =>
  node.children.length === 0 ? [[node]] : node.children.flatMap(pathsToLeaves).map((path) => [node, ...path]);

/** Keeps the values of a list, a map or a struct, for the library to encode. */
export class NestedWriter extends ColumnWriter {
  #values: unknown[] = [];

  constructor(
    private readonly column: Column,
    private readonly codec: Codec,
    private readonly scale: Scale,
  ) {
    super();
  }

  add(value: unknown): void {
    this.#values.push(this.column.check(value, this.scale));
  }

  writeTo(writer: ByteWriter): ColumnChunk[] {
    const [root] = schemaPathResolver([{ name: "schema", num_children: 1 }, ...this.column.elements])([]);
    const { name: codec, compress } = this.codec;
    const compressors = {
      [codec]: (bytes: Uint8Array) => new Uint8Array(compress({ at: bench.clear().put(bytes), length: bytes.length })),
    };
    const settings = { codec, compressors, pageSize: PAGE_BYTES, columnIndex: false, offsetIndex: false };
    const values = this.#values;
    this.#values = [];
    return pathsToLeaves(root!).map((path) => {
      const schemaPath = path.map(({ element }) => element);
      const [columnName, element] = [path.at(-1)!.path.join("."), schemaPath.at(-1)!];
      // The library's dictionary would make one value of 0 and -0.
      const encoding = element.type === "FLOAT" || element.type === "DOUBLE" ? ("PLAIN" as const) : undefined;
      const pageData = encodeNestedValues(path, values);
      const stats = isPlainlyOrdered(element) && !(encoding && (pageData.values as unknown[]).includes(Number.NaN));
      const column = { ...settings, encoding, columnName, element, schemaPath, stats };
      return writeColumn({ writer, column, pageData }).chunk;
    });
  }
}
