import { causesOf } from "@heddle/base";
import type {
  DeltaSaveOptions,
  DeltaSaveResult,
  OutputFormat,
  PostgresSaveOptions,
  PostgresSaveResult,
  SaveOptions,
  Schema,
  SequenceFileSaveOptions,
  WriteResult,
} from "@heddle/storage";
import {
  type ColumnSurvey,
  type EngineFormat,
  fileOutput,
  fileTypeOf,
  requireFormat,
  resultOf,
  savingOf,
  TABLES,
} from "@heddle/storage/internal";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import { save } from "../driver/actions/save.js";
import { extend, type Plan } from "../plan/plan.js";
import { copierOf } from "../records/zero.js";
import { Actions, type Holding, type Pair } from "./actions.js";
import { captureCombining, captureValue } from "./arguments.js";
import type {
  CsvSaveOptionsFor,
  DeltaSaveOptionsFor,
  ParquetSaveOptionsFor,
  TableSaveOptionsFor,
} from "./save-options.js";
import { parallelize } from "./sources.js";

/** The actions that write a dataset out. */
export class Saves<T> extends Actions<T> {
  /**
   * Writes a line for each record to `part-00000` and so on, in a directory with `_SUCCESS`, and gives the number of
   * rows and the files. A job that fails publishes nothing. An array's elements are joined by tabs; other objects are
   * written as JSON.
   */
  saveAsTextFile(path: string, options?: SaveOptions): Promise<WriteResult> {
    return this.#saveFiles("text", path, options, "saveAsTextFile");
  }

  /** As `saveAsTextFile`, with a JSON value on each line. */
  saveAsJsonLines<R, Name extends string = never>(
    this: Saves<T> & Holding<R>,
    path: string,
    options?: TableSaveOptionsFor<NoInfer<R>, Name>,
  ): Promise<WriteResult> {
    return this.#saveFiles("jsonLines", path, options, "saveAsJsonLines");
  }

  /** As `saveAsTextFile`, with a row for each object or array, and the same header in every part. */
  saveAsCsv<R extends object, Name extends string = never, Column extends string = never>(
    this: Saves<T> & Holding<R>,
    path: string,
    options?: CsvSaveOptionsFor<NoInfer<R>, Name, Column>,
  ): Promise<WriteResult> {
    return this.#saveFiles("csv", path, options, "saveAsCsv");
  }

  /** As `saveAsTextFile`, with a row for each object, and the same schema in every part. */
  saveAsParquet<R extends object, Name extends string = never, const S extends Schema = Schema>(
    this: Saves<T> & Holding<R>,
    path: string,
    options?: ParquetSaveOptionsFor<NoInfer<R>, Name, S>,
  ): Promise<WriteResult> {
    return this.#saveFiles("parquet", path, options, "saveAsParquet");
  }

  /** As `saveAsTextFile`, with the pairs in Hadoop's SequenceFiles. */
  saveAsSequenceFile(
    this: Saves<T> & Holding<Pair>,
    path: string,
    options?: SequenceFileSaveOptions,
  ): Promise<WriteResult> {
    return this.#saveFiles("sequenceFile", path, options, "saveAsSequenceFile");
  }

  /** Saves a row for each object to a Delta Lake table, as one commit, and gives its version too. */
  async saveAsDelta<R extends object, Name extends string = never, const S extends Schema = Schema>(
    this: Saves<T> & Holding<R>,
    path: string,
    options?: DeltaSaveOptionsFor<NoInfer<R>, Name, S>,
  ): Promise<DeltaSaveResult> {
    return this.#save(TABLES.delta.output(path, options as DeltaSaveOptions, "saveAsDelta"), options?.signal);
  }

  /** Loads the rows into a PostgreSQL table, which is created if it is missing. All of them appear at once, or none. */
  async saveToPostgres(
    this: Saves<T> & Holding<object>,
    url: string,
    options: PostgresSaveOptions,
  ): Promise<PostgresSaveResult> {
    return this.#save(TABLES.postgres.output(url, options, "saveToPostgres"), options.signal);
  }

  /** Writes the records through any output format, and gives what its `commit` does. */
  async save<Written, Result>(format: OutputFormat<T, Written, Result>, options?: ActionOptions): Promise<Result> {
    requireFormat("save", format);
    return this.#save(format as EngineFormat<Written, Result>, options?.signal);
  }

  #save<Written, Result>(
    format: EngineFormat<Written, Result> | Promise<EngineFormat<Written, Result>>,
    signal: AbortSignal | undefined,
    mayGlance = async () => false,
  ) {
    return save(this.session, this.plan, format, signal, {
      aggregate: (plan, name, survey) => this.#survey(plan, name, survey, signal),
      parallelize: (values, partitions) => parallelize(this.session, values, partitions),
      mayGlance,
    });
  }

  /**
   * A schema that names every field of the first records is taken to name all, which spares a pass. If it does not, the
   * save begins again, so this is tried only where nothing could tell.
   */
  async #saveFiles(...call: Parameters<typeof savingOf>): Promise<WriteResult> {
    const saving = savingOf(...call);
    const attempt = (mayGlance: () => Promise<boolean>) =>
      this.#save(fileOutput(saving, fileTypeOf(saving)), saving.signal, mayGlance);
    let hasGlanced = false;
    const published = await attempt(async () => {
      hasGlanced = await this.session.planner.isRepeatable(this.plan);
      return hasGlanced;
    }).catch((error) => {
      if (!hasGlanced || !causesOf(error).some((each) => Object(each).isUnnamedColumn)) throw error;
      return attempt(async () => false);
    });
    if (published.guarded > 0)
      this.session.progress.emit({ kind: "counted", name: "guardedValues", amount: published.guarded });
    return resultOf(published);
  }

  async #survey<Found>(plan: Plan, name: string, { zero, add, merge }: ColumnSurvey<Found>, signal?: AbortSignal) {
    const totals = extend(plan, name, {
      kind: "aggregate",
      zero: captureValue(name, zero),
      add: captureCombining(name, add),
    });
    return (await collect<Found>(this.session, totals, { signal })).reduce((a, b) => merge(a, b), copierOf(zero)());
  }
}
