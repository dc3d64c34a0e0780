// What a save's commit says, on top of any version of the table. It does no I/O.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { HeddleError } from "@heddle/base";
import type { Action, Add, Txn } from "../log/actions.js";
import { extendsLayout } from "../log/schema.js";
import type { Snapshot } from "../log/snapshot.js";
import { type Design, requireKeepable } from "./design.js";
import type { DeltaSaving } from "./options.js";
import { replacedIn, requireNoneVanish } from "./replacing.js";
import { retentionOf } from "./retention.js";

const MODES = { error: "ErrorIfExists", append: "Append" };

/** Whether an earlier run has made the save. */
export function isRepeat(table: Snapshot, txn: Txn | undefined): boolean {
  const last = txn && table.txns.get(txn.appId);
  return last !== undefined && last.version >= txn!.version && retentionOf(table).keepsTxn(last);
}

/** Refuses a table that the save may not change. */
export function requireOpen(table: Snapshot, { mode }: DeltaSaving): void {
  if (table.version < 0) return;
  const path = table.log.table;
  if (mode === "error") {
    const message = `${path} already exists. Pass mode: "append" or "overwrite", or save to another path.`;
    throw new HeddleError("OUTPUT_EXISTS", message);
  }
  requireKeepable(table);
  if (mode !== "append" && table.isSet("delta.appendOnly"))
    throw new HeddleError("OVERWRITE_REFUSED", `${path} is not replaced, since its property delta.appendOnly is true.`);
}

export class Transaction {
  /** Tells this commit from any other. */
  readonly id = randomUUID();

  /** `base` is the table that the files were written for, and `seen` the one whose rows they are meant to replace. */
  constructor(
    private readonly saving: DeltaSaving,
    private readonly design: Design,
    private readonly adds: readonly Add[],
    private readonly base: Snapshot,
    private readonly seen: Snapshot | undefined,
  ) {}

  /** It is "repeat" if an earlier run has made the save, and empty if that changes nothing. */
  actionsOn(table: Snapshot, time: number): Action[] | "repeat" {
    const { mode, txn, partitionBy } = this.saving;
    if (isRepeat(table, txn)) return "repeat";
    requireOpen(table, this.saving);
    // The two runs may have taken the same input.
    const [before, now] = [this.base, table].map((each) => txn && each.txns.get(txn.appId)?.version);
    if (now !== undefined && now !== before) throw this.#conflict(table, "committed a txn with the same appId");
    const { protocol, metaData } = this.#changesTo(table);
    const removes = this.#replacedIn(table).map(({ path, partitionValues, size, deletionVector }) => ({
      remove: {
        path,
        dataChange: true,
        deletionTimestamp: time,
        extendedFileMetadata: true,
        partitionValues,
        size,
        deletionVector,
      },
    }));
    const actions: Action[] = [
      ...(protocol ? [{ protocol }] : []),
      ...(metaData ? [{ metaData }] : []),
      ...(txn ? [{ txn: { ...txn, lastUpdated: time } }] : []),
      ...removes,
      ...this.adds.map((add) => ({ add })),
    ];
    const commitInfo = {
      timestamp: time,
      operation: "WRITE",
      operationParameters: { mode: Reflect.get(MODES, mode) ?? "Overwrite", partitionBy: JSON.stringify(partitionBy) },
      readVersion: table.version < 0 ? undefined : table.version,
      isBlindAppend: mode === "append" && !this.seen,
      engineInfo: "Heddle",
      txnId: this.id,
    };
    return actions.length === 0 ? [] : [{ commitInfo }, ...actions];
  }

  /** If another writer has changed the columns, the files must be right for them as they are. */
  #changesTo(table: Snapshot): Design["changes"] {
    const { base, design } = this;
    const [before, now] = [base, table].map((each) => (each.version < 0 ? undefined : each.metadata));
    if (before && before.id !== now?.id) throw this.#conflict(table, "deleted or replaced the table");
    if (!now) return design.changes;
    const isSame =
      before?.schemaString === now.schemaString && `${before.partitionColumns}` === `${now.partitionColumns}`;
    if (isSame && !design.changes.metaData) return {};
    if (isSame && isDeepStrictEqual(present(before), present(now))) return design.changes;
    if (!this.saving.overwriteSchema && extendsLayout(table.layout, design.layout)) return {};
    throw this.#conflict(
      table,
      before ? "changed the table's columns or properties" : "created the table with other columns",
    );
  }

  #replacedIn(table: Snapshot): Add[] {
    const [{ mode }, { layout }] = [this.saving, this.design];
    const meant = this.seen ?? this.base;
    const [before, now] = [meant, table].map((each) => replacedIn(each, mode, this.adds, layout)) as [
      Map<string, Add>,
      Map<string, Add>,
    ];
    if (before.size !== now.size || [...now.keys()].some((key) => !before.has(key)))
      throw this.#conflict(table, "changed rows that this save would replace", meant);
    if (mode === "overwrite") requireNoneVanish(table, this.adds, layout);
    return [...now.values()];
  }

  #conflict(table: Snapshot, what: string, since = this.base): HeddleError {
    const when = since.version < 0 ? "while this job ran" : `since version ${since.version}, which this job saw`;
    const message = `Nothing was saved to ${table.log.table}: another writer has ${what} ${when}. Run the job again.`;
    return new HeddleError("COMMIT_CONFLICT", message);
  }
}

/** A commit has nulls where a checkpoint has nothing. */
const present = (metadata: object) => Object.fromEntries(Object.entries(metadata).filter(([, value]) => value != null));
