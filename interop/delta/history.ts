// A table that Heddle and delta-rs change at random, beside a model of what each of its versions holds.
import { readdirSync, utimesSync } from "node:fs";
import { upTo } from "../../packages/datasets/test/workspace.js";
import { write } from "../../packages/storage/dist/index.js";
import { ORDERED, someType, someValue } from "./columns.js";
import { sqlEquals } from "./filters.js";
import { textOf } from "./wire.js";

export interface Version {
  readonly schema: Record<string, unknown>;
  readonly rows: readonly Record<string, unknown>[];
  /** The last batch of each application. */
  readonly txns: Record<string, number>;
  /** What made it. */
  readonly step: string;
}

/** What a table that delta-rs creates may have. */
const FEATURES = [
  {},
  { "delta.enableDeletionVectors": "true" },
  { "delta.enableChangeDataFeed": "true" },
  { "delta.columnMapping.mode": "name" },
  { "delta.checkpoint.writeStatsAsStruct": "true" },
];

/**
 * The log cannot tell an empty string from null, engines differ on whether -0 is a partition of its own, and delta-rs
 * spells the extremes of a double with more digits than a folder's name may have.
 */
const NO_PARTITIONS = ["", -0, Number.MAX_VALUE, -Number.MIN_VALUE];

export class History {
  readonly versions: Version[] = [];
  readonly partitionBy: string[];
  /** The first version that is sure to have outlived vacuums and the cleaning of the log. */
  oldest = 0;
  #ids = 0;
  readonly #firstSchema;
  /** A few values for each partition column, so that writes meet. */
  readonly #partitions;

  constructor(
    readonly path,
    private readonly random,
    private readonly ctx,
    private readonly deltaRs,
  ) {
    const keys = upTo(random.pick([0, 1, 1, 2])).map((n) => [`p${n}`, random.pick(ORDERED)]);
    const others = upTo(6).map((n) => [`c${n}`, someType(random)]);
    this.partitionBy = keys.map(([name]) => name);
    this.#firstSchema = Object.fromEntries([["id", "int32"], ...keys, ...others, ["mark", "int32"]]);
    const storable = (value) => (NO_PARTITIONS.some((each) => Object.is(each, value)) ? null : value);
    this.#partitions = Object.fromEntries(
      keys.map(([name, type]) => [name, upTo(3).map(() => storable(someValue(random, type)))]),
    );
  }

  get latest(): Version {
    return this.versions.at(-1) ?? { schema: this.#firstSchema, rows: [], txns: {}, step: "" };
  }

  /** One engine creates the table, which is then told to be checkpointed often. */
  async begin() {
    await this.#take(this.random.pick(["Heddle", "delta-rs"]), "create");
    await this.#take("delta-rs", "configure");
  }

  async step() {
    const engine = this.random.pick(["Heddle", "delta-rs"]);
    const writes = ["append", "append", "overwrite", "overwritePartitions", "addColumn", "txn"];
    const upkeep = ["delete", "update", "upsert", "optimize", "restore", "vacuum", "checkpoint", "cleanUp"];
    await this.#take(engine, this.random.pick(engine === "Heddle" ? writes : [...writes, ...upkeep]));
  }

  async #take(engine, action) {
    const { latest } = this;
    const change = await this[action](engine);
    const commits = (await this.#ask("version")) + 1 - this.versions.length;
    // delta-rs commits nothing for a step that changes nothing, and twice for a vacuum.
    if (engine === "Heddle" && commits !== (change ? 1 : 0))
      throw new Error(`Heddle's ${action} made ${commits} commits`);
    this.versions.push(...upTo(commits).map(() => ({ ...latest, ...change, step: `${engine} ${action}` })));
  }

  #someRows(schema = this.latest.schema) {
    const { random } = this;
    const cell = (name, type) =>
      name === "id"
        ? this.#ids++
        : name in this.#partitions
          ? random.pick(this.#partitions[name])
          : someValue(random, type);
    return upTo(random.pick([1, 1, 2, 3, 8])).map(() =>
      Object.fromEntries(Object.entries(schema).map(([name, type]) => [name, cell(name, type)])),
    );
  }

  #partitionOf = (row) => textOf(this.partitionBy.map((name) => row[name]));

  #ask(command, options = {}) {
    return this.deltaRs.ask(command, this.path, options);
  }

  /** `own` are options that only delta-rs has. */
  async #save(engine, rows, { schema = this.latest.schema, mode = "append", mergeSchema, txn, ...own } = {}) {
    const partitionBy = this.partitionBy.length > 0 ? this.partitionBy : undefined;
    if (engine === "delta-rs") {
      const options = { partition_by: partitionBy, schema_mode: mergeSchema && "merge", txn, ...own };
      return this.#ask("write", { schema, rows, mode: mode === "append" ? mode : "overwrite", ...options });
    }
    // Once the table has a schema, a save needs none.
    const declared = this.versions.length === 0 || mergeSchema || this.random.pick([true, false]) ? schema : undefined;
    const options = { mode, partitionBy, mergeSchema, txn, schema: declared };
    if (this.random.pick([true, false])) return write("delta", this.path, rows, options);
    return this.ctx.parallelize(rows, { partitions: 2 }).saveAsDelta(this.path, options);
  }

  create(engine) {
    return this.append(engine, { configuration: this.random.pick(FEATURES) });
  }

  async append(engine, options = {}) {
    const added = this.#someRows();
    await this.#save(engine, added, options);
    return { rows: [...this.latest.rows, ...added] };
  }

  async overwrite(engine) {
    const rows = this.#someRows();
    await this.#save(engine, rows, { mode: "overwriteAll" });
    return { rows };
  }

  async overwritePartitions(engine) {
    if (this.partitionBy.length === 0) return this.overwrite(engine);
    const { schema, rows } = this.latest;
    const some = this.#someRows();
    // delta-rs must be told the partitions, so it is given only one.
    const added = some.filter((row) => engine === "Heddle" || this.#partitionOf(row) === this.#partitionOf(some[0]));
    const predicate = this.partitionBy.map((name) => sqlEquals(name, schema[name], some[0][name])).join(" AND ");
    await this.#save(engine, added, { mode: "overwritePartitions", predicate });
    const replaced = new Set(added.map(this.#partitionOf));
    return { rows: [...rows.filter((row) => !replaced.has(this.#partitionOf(row))), ...added] };
  }

  async addColumn(engine) {
    const name = `added${this.versions.length}`;
    const type = someType(this.random);
    // Times without a zone would need another protocol.
    if (textOf(type).includes("timestamp_ntz")) return this.append(engine);
    const schema = { ...this.latest.schema, [name]: type };
    const added = this.#someRows(schema);
    await this.#save(engine, added, { schema, mergeSchema: true });
    return { schema, rows: [...this.latest.rows.map((row) => ({ ...row, [name]: null })), ...added] };
  }

  /** Heddle must also skip a batch that either engine has already committed. */
  async txn(engine) {
    const { txns } = this.latest;
    const appId = this.random.pick(["nightly", 'é "app"']);
    if (engine === "Heddle" && appId in txns && this.random.pick([true, false]))
      return void (await this.append(engine, { txn: { appId, version: this.random.between(0, txns[appId]) } }));
    const version = (txns[appId] ?? -1) + this.random.between(1, 2);
    return { ...(await this.append(engine, { txn: { appId, version } })), txns: { ...txns, [appId]: version } };
  }

  async delete() {
    const rest = this.random.between(0, 2);
    await this.#ask("delete", { where: `id % 3 = ${rest}` });
    return { rows: this.latest.rows.filter(({ id }) => id % 3 !== rest) };
  }

  async update() {
    const [from, mark] = [this.random.between(0, this.#ids), this.versions.length];
    await this.#ask("update", { where: `id >= ${from}`, updates: { mark: `${mark}` } });
    return { rows: this.latest.rows.map((row) => (row.id >= from ? { ...row, mark } : row)) };
  }

  async upsert() {
    const { schema, rows } = this.latest;
    const source = this.#someRows().map((row, at) => ({ ...row, id: rows[2 * at]?.id ?? row.id }));
    await this.#ask("upsert", { schema, rows: source });
    return { rows: [...rows.filter((row) => !source.some(({ id }) => id === row.id)), ...source] };
  }

  async restore() {
    const earliest = Math.max(this.oldest, 1);
    if (earliest > this.versions.length - 2) return;
    const version = this.random.between(earliest, this.versions.length - 2);
    await this.#ask("restore", { version });
    const { schema, rows } = this.versions[version];
    return { schema, rows };
  }

  async optimize() {
    await this.#ask("optimize");
  }

  async configure() {
    const properties = { "delta.checkpointInterval": "3" };
    await this.#ask("configure", { properties });
  }

  /** It deletes each file that the log does not name as delta-rs would. */
  async vacuum() {
    await this.#ask("vacuum");
    this.oldest = this.versions.length - 1;
  }

  async checkpoint() {
    await this.#ask("checkpoint");
  }

  async cleanUp() {
    const log = `${this.path}/_delta_log`;
    const dateLog = (time) => {
      for (const name of readdirSync(log)) utimesSync(`${log}/${name}`, time, time);
    };
    dateLog(new Date("2020-01-01"));
    await this.#ask("cleanUp");
    dateLog(new Date());
    this.oldest = Math.max(this.oldest, ...checkpointsOf(this.path));
  }
}

export const checkpointsOf = (path) =>
  readdirSync(`${path}/_delta_log`)
    .filter((name) => name.endsWith(".checkpoint.parquet"))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
