import type {
  CsvSaveOptions,
  OutputFormat,
  ParquetSaveOptions,
  SaveOptions,
  SequenceFileSaveOptions,
  TableSaveOptions,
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
} from "@heddle/storage/internal";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import { save } from "../driver/actions/save.js";
import { extend, type Plan } from "../plan/plan.js";
import { copierOf } from "../records/zero.js";
import { Actions, type Holding, type Pair } from "./actions.js";
import { captureCombining, captureValue } from "./arguments.js";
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
  saveAsJsonLines(path: string, options?: TableSaveOptions): Promise<WriteResult> {
    return this.#saveFiles("jsonLines", path, options, "saveAsJsonLines");
  }

  /** As `saveAsTextFile`, with a row for each object or array, and the same header in every part. */
  saveAsCsv(this: Saves<T> & Holding<object>, path: string, options?: CsvSaveOptions): Promise<WriteResult> {
    return this.#saveFiles("csv", path, options, "saveAsCsv");
  }

  /** As `saveAsTextFile`, with a row for each object, and the same schema in every part. */
  saveAsParquet(this: Saves<T> & Holding<object>, path: string, options?: ParquetSaveOptions): Promise<WriteResult> {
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

  /** Writes the records through any output format, and gives what its `commit` does. */
  async save<Written, Result>(format: OutputFormat<T, Written, Result>, options?: ActionOptions): Promise<Result> {
    const { signal } = options ?? {};
    requireFormat("save", format);
    return save(this.session, this.plan, format as EngineFormat<Written, Result>, signal, {
      aggregate: (plan, name, survey) => this.#survey(plan, name, survey, signal),
      parallelize: (values, partitions) => parallelize(this.session, values, partitions),
    });
  }

  async #saveFiles(...call: Parameters<typeof savingOf>): Promise<WriteResult> {
    const saving = savingOf(...call);
    const published = await this.save(fileOutput(saving, fileTypeOf(saving)), { signal: saving.signal });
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
