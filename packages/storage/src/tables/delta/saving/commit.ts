// Makes a transaction the table's next version, whoever else is trying.
import { backoff, HeddleError, hasCode } from "@heddle/base";
import { toExactJson } from "../../../formats/json-lines/writer.js";
import { reasonOf, warn } from "../../../messages.js";
import type { Store } from "../../../stores/file-system.js";
import type { Action } from "../log/actions.js";
import type { LogFolder } from "../log/folder.js";
import { snapshotOf } from "../log/snapshot.js";
import { firstStamped, stampOf } from "../log/times.js";
import { checkpointIfDue } from "./checkpoint.js";
import type { Transaction } from "./transaction.js";

export type CreatingStore = Store & Required<Pick<Store, "create">>;

/** Each one that is lost is a commit of another writer's. */
const MOST_RACES = 200;
const MOST_REQUESTS = 3;
const PACING = { firstMs: 5, longestMs: 500, jitter: true };

/** After these, no request is still on its way. */
const isRefusal = (error: unknown) =>
  hasCode(error, "UNSAFE_STORE", "HADOOP_UNSUPPORTED", "ACCESS_DENIED", "EACCES", "EPERM", "EROFS");

/** False if another writer has that version. A request may succeed and not say so, or be repeated and lose to itself. */
async function claim(
  log: LogFolder<CreatingStore>,
  version: number,
  actions: readonly Action[],
  id: string,
): Promise<boolean> {
  const [path, bytes] = [
    log.commitPath(version),
    Buffer.from(actions.map((each) => `${toExactJson(each)}\n`).join("")),
  ];
  let cause: unknown = new Error("it was said to exist, and cannot be found");
  for (let request = 1; request <= MOST_REQUESTS; request++) {
    const fail = (error: unknown) => {
      cause = error;
      return null;
    };
    if (await log.fileSystem.create(path, bytes).catch(fail)) return true;
    const winner = await log.commit(version).catch(fail);
    if (winner === undefined && request === 1 && isRefusal(cause)) throw cause;
    if (winner) return winner.some(({ commitInfo }) => commitInfo?.txnId === id);
    await backoff(request, { firstMs: 200, longestMs: 1000 });
  }
  throw new HeddleError(
    "COMMIT_UNKNOWN",
    `It is not known whether ${path} was written (${reasonOf(cause)}). If it exists and has the txnId ${id}, the save is made. ` +
      "With the txn option, the job can simply be run again.",
    { cause },
  );
}

export interface Outcome {
  readonly version: number;
  readonly skipped: boolean;
}

/** Unless it fails with `COMMIT_UNKNOWN`, a failure means that the log names none of the transaction's files. */
export async function commit(
  log: LogFolder<CreatingStore>,
  transaction: Transaction,
  signal?: AbortSignal,
): Promise<Outcome> {
  // Anew, since the log may have been cleaned up or deleted while the job ran.
  const table = await snapshotOf(log);
  for (let race = 1; race <= MOST_RACES; race++) {
    signal?.throwIfAborted();
    const [version, now] = [table.version + 1, Date.now()];
    const actions = transaction.actionsOn(table, now);
    if (actions === "repeat" || actions.length === 0) return { version: table.version, skipped: actions === "repeat" };
    if (version > 0 && table.version >= firstStamped(table)) {
      const inCommitTimestamp = Math.max(now, (await stampOf(log, table.version)) + 1);
      actions[0] = { commitInfo: { inCommitTimestamp, ...actions[0]?.commitInfo } };
    }
    if (version === 0) await log.fileSystem.makeDirectory?.(log.path);
    if (version === 0) await log.fileSystem.sync?.(log.table);
    if (await claim(log, version, actions, transaction.id)) {
      table.apply(actions, version);
      await checkpointIfDue(log, table).catch((error) =>
        warn(`Version ${version} of ${log.table} is saved, but its checkpoint is not: ${reasonOf(error)}`),
      );
      return { version, skipped: false };
    }
    await backoff(race, { ...PACING, signal });
    await table.advance(Math.max(version, (await log.list(version)).latest));
  }
  const message = `Nothing was saved to ${log.table}: other writers were first ${MOST_RACES} times in a row. Run fewer at once.`;
  throw new HeddleError("COMMIT_CONFLICT", message);
}
