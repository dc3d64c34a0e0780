// The columns of a save. Each has the type that the schema gives, or else the one that is known, or else an inferred one.
import { HeddleError, nearest, quote } from "@heddle/base";
import type { Schema } from "../../schema/schema.js";
import { type Field, parseType, type Type, writtenSchema, writtenType } from "../../schema/types.js";
import { isNothing, mapFields, type Typing, type Typings, typeIn, UNTYPED } from "../../schema/typing.js";
import type { ColumnSurvey, Knowledge } from "../output/file-type.js";
import { following, overruledBy, type ParquetShape } from "./appending.js";
import { type Findings, joinFindings, prepared, surveyRow, TEXT, withKnown } from "./findings.js";
import { rowSpecimens } from "./specimens.js";

export class SavedColumns {
  /** Undefined if there is nothing to find out. */
  readonly survey: ColumnSurvey<Findings> | undefined;
  readonly #zero: Findings;
  /** Those that the records are known to have, if any are. */
  readonly #names: readonly string[];
  readonly #given: ReadonlySet<string>;

  constructor(
    private readonly given: readonly Field[],
    private readonly partitionBy: readonly string[],
    { typing, beside, isAppend }: Knowledge<ParquetShape>,
  ) {
    this.#given = new Set(given.map(({ name }) => name));
    const isOverruled = overruledBy(beside, isAppend);
    const known: Typings = "fields" in typing ? typing.fields : new Map();
    const fields = new Map(
      mapFields(known, (field, name) =>
        isOverruled(name, writtenType(typeIn(field, TEXT) as Type)) ? UNTYPED : prepared(field),
      ),
    );
    // A field that is set to undefined has been dropped, as far as a schema is concerned.
    for (const [name, field] of given.length > 0 ? known : [])
      if (field.kind === "constant" && field.value === undefined && !this.#given.has(name)) fields.delete(name);
    this.#names = typing.kind === "struct" ? [...fields.keys()] : [];
    for (const { name, type } of given) fields.set(name, { kind: "typed", type, isSure: true });

    const isWhole = typing.kind === "struct" && typing.isWhole;
    const expected: Typing = fields.size > 0 ? { kind: "struct", fields, isWhole } : UNTYPED;
    this.#zero = { typing: expected, skipsUndefined: given.length > 0, specimen: {}, misfits: new Set() };
    if (isWhole && [...fields.values()].every((field) => typeIn(field) || isNothing(field))) return;
    this.survey = {
      zero: this.#zero,
      add: surveyRow,
      merge: joinFindings,
      specimens: rowSpecimens,
      suffices: given.length > 0 ? ({ specimen }) => this.#areGiven(Object.keys(specimen)) : undefined,
    };
  }

  /** The type of every column, those of folders too, and the names of the records' own fields. */
  settle({ typing, specimen: found, misfits }: Findings = this.#zero, beside: readonly ParquetShape[] = []) {
    const seen = Object.keys(found);
    const names = seen.length > 0 ? seen : this.#names;
    const specimen = seen.length > 0 ? found : Object.fromEntries(names.map((name) => [name, null]));
    const given = writtenSchema(this.given);
    if (this.given.length > 0 && this.#areGiven(names)) {
      const folders = withKnown(following(specimen, []), specimen, typing, misfits) as Schema;
      return { schema: { ...given, ...folders, ...given }, fields: Object.keys(given) };
    }
    this.#requireGivenAmong(names);
    return { schema: withKnown(following(specimen, beside), specimen, typing, misfits) as Schema, fields: names };
  }

  #areGiven(names: readonly string[]): boolean {
    return names.every((name) => this.#given.has(name) || this.partitionBy.includes(name));
  }

  /** A slip in a name would otherwise add a column of nulls, and leave the one that was meant with another type. */
  #requireGivenAmong(names: readonly string[]): void {
    const present = new Set(names);
    const stray = [...this.#given].find((name) => !present.has(name));
    if (stray === undefined) return;
    const meant = nearest(
      stray,
      names.filter((name) => !this.#given.has(name)),
    );
    const advice = meant
      ? `Did you mean ${quote(meant)}?`
      : "To save a column of nulls, give the records that field as null.";
    throw new HeddleError(
      "COLUMN_NOT_FOUND",
      `The schema names ${quote(stray)}, but no record has that field. ${advice}`,
    );
  }
}

/** The fields of some records that go to a table, and not beside other files. `survey` is called if a pass is needed. */
export async function inferredFields(
  given: readonly Field[],
  partitionBy: readonly string[],
  typing: Typing,
  survey: (survey: ColumnSurvey<Findings>) => Promise<Findings>,
): Promise<Field[]> {
  const columns = new SavedColumns(given, partitionBy, { typing, beside: [], isAppend: false });
  const { schema } = columns.settle(columns.survey && (await survey(columns.survey)));
  return Object.entries(schema).map(([name, type]) => ({ name, type: parseType(type, [name]) }));
}
