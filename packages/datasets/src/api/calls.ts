// What users call, behind the checks of their arguments. Readers and saves check their own options.

import { checks } from "@heddle/base";
import { GANG_OPTIONS } from "@heddle/group-ops/internal/gang";
import { executorCommand, executorLoss, POOL_OPTIONS } from "@heddle/runtime";
import { type Accumulator, DriverAccumulator } from "../sharing/accumulator.js";
import { type Broadcast, DriverBroadcast } from "../sharing/broadcast.js";
import type { Pair } from "./actions.js";
import { Context, connect } from "./context.js";
import { Dataset } from "./dataset.js";

const ACTION = { signal: "any" } as const;
const SHUFFLE = { partitions: "any" } as const;
const JOIN = { partitions: "any", broadcast: "boolean" } as const;
const SORT = { ascending: "boolean", partitions: "any" } as const;
const FOREACH = { retry: "boolean", signal: "any" } as const;
const MEMOIZE = { directory: "any", version: "any", fileSystem: "any" } as const;
const CALLING = {
  badRecords: "any",
  batch: "any",
  concurrency: "any",
  memoize: { ...MEMOIZE, key: "any" },
  rate: { perSecond: "any" },
  retries: "any",
  retryIf: "any",
  timeout: "any",
} as const;
const FILES = ["any", "any"] as const;

export const checked = checks.guard(
  { connect, executorCommand, executorLoss },
  { executorCommand: ["any", "any"], executorLoss: ["any", "any"] },
  {
    connect: [
      { ...POOL_OPTIONS, maxResultSize: "any", maxRecordSize: "any", speculation: "boolean", optimize: "boolean" },
    ],
  },
);

checks.guard(
  Context.prototype,
  {
    accumulator: ["any", "any"],
    binaryFiles: FILES,
    broadcast: ["any"],
    csv: FILES,
    delta: FILES,
    jsonLines: FILES,
    keyValueTextFile: FILES,
    parallelize: ["any", SHUFFLE],
    parquet: FILES,
    perExecutor: ["any", "any"],
    postgres: FILES,
    range: ["any", "any", { step: "any", partitions: "any" }],
    read: ["any"],
    sequenceFile: FILES,
    textFile: FILES,
    union: ["any"],
    wholeTextFiles: FILES,
  },
  { close: [] },
);

checks.guard<Dataset<Pair>>(
  Dataset.prototype,
  {
    aggregateByKey: ["any", "any", "any", SHUFFLE],
    antiJoinBy: ["any", "any", "any", JOIN],
    cache: [],
    cartesian: ["any"],
    coalesce: ["any"],
    cogroup: ["any", SHUFFLE],
    combineByKey: ["any", "any", "any", SHUFFLE],
    distinct: [SHUFFLE],
    filter: ["any"],
    flatMap: ["any"],
    flatMapValues: ["any"],
    foldByKey: ["any", "any", SHUFFLE],
    fullOuterJoin: ["any", SHUFFLE],
    fullOuterJoinBy: ["any", "any", "any", SHUFFLE],
    glom: [],
    groupBy: ["any", SHUFFLE],
    groupByKey: [SHUFFLE],
    groupSorted: ["any", "any", "any", SHUFFLE],
    intersection: ["any", SHUFFLE],
    join: ["any", JOIN],
    joinBy: ["any", "any", "any", JOIN],
    keyBy: ["any"],
    keys: [],
    leftOuterJoin: ["any", JOIN],
    leftOuterJoinBy: ["any", "any", "any", JOIN],
    map: ["any", { badRecords: "any" }],
    mapAsync: ["any", CALLING],
    mapPartitions: ["any"],
    mapPartitionsWithIndex: ["any"],
    mapValues: ["any"],
    memoize: [MEMOIZE],
    partitionBy: ["any"],
    persist: [],
    reduceByKey: ["any", SHUFFLE],
    repartition: ["any"],
    rightOuterJoin: ["any", SHUFFLE],
    rightOuterJoinBy: ["any", "any", "any", SHUFFLE],
    sample: ["any", { seed: "any", withReplacement: "boolean" }],
    semiJoinBy: ["any", "any", "any", JOIN],
    sortBy: ["any", SORT],
    sortByKey: [SORT],
    streamPartitions: ["any"],
    subtract: ["any", SHUFFLE],
    subtractByKey: ["any", SHUFFLE],
    summarizeBy: ["any", "any", SHUFFLE],
    toLocalIterator: [ACTION],
    union: ["any"],
    unpersist: [],
    values: [],
    zipWithIndex: [],
  },
  {
    aggregate: ["any", "any", "any", ACTION],
    checkpoint: [{ directory: "any", fileSystem: "any", signal: "any" }],
    collect: [ACTION],
    count: [ACTION],
    countByKey: [ACTION],
    countByValue: [ACTION],
    describe: [{ print: "boolean", signal: "any" }],
    explain: [],
    first: [ACTION],
    fold: ["any", "any", ACTION],
    foreach: ["any", FOREACH],
    foreachPartition: ["any", FOREACH],
    getNumPartitions: [],
    isEmpty: [ACTION],
    lookup: ["any", ACTION],
    reduce: ["any", ACTION],
    runGroup: [GANG_OPTIONS, "any"],
    save: ["any", ACTION],
    saveAsCsv: FILES,
    saveAsDelta: FILES,
    saveAsJsonLines: FILES,
    saveAsParquet: FILES,
    saveAsSequenceFile: FILES,
    saveAsTextFile: FILES,
    saveToPostgres: FILES,
    show: ["any", { width: "any", signal: "any" }],
    summarize: ["any", ACTION],
    take: ["any", ACTION],
    takeOrdered: ["any", "any", ACTION],
    top: ["any", "any", ACTION],
    treeAggregate: ["any", "any", "any", { depth: "any", signal: "any" }],
  },
);

checks.guard<Accumulator<unknown>>(DriverAccumulator.prototype, { add: ["any"] }, {});
checks.guard<Broadcast<unknown>>(DriverBroadcast.prototype, { destroy: [] }, {});
