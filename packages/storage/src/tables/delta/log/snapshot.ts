// A table's state at one version, from its newest checkpoint and the commits after it.
import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../../../stores/at-once.js";
import {
  type Action,
  type Add,
  type Domain,
  damaged,
  type Metadata,
  type Protocol,
  type Remove,
  type Txn,
} from "./actions.js";
import { checkpointActions } from "./checkpoint.js";
import { requireReadable } from "./features.js";
import { type Checkpoint, type Listing, type LogFolder, pathOf } from "./folder.js";
import { type Layout, layoutOf } from "./schema.js";

/** So many commits are in memory at a time. */
const COMMITS_AHEAD = 64;

export class Snapshot {
  /** It is -1 before the first commit. */
  version = -1;
  /** By `keyOf`, as are the tombstones. */
  readonly files = new Map<string, Add>();
  readonly tombstones = new Map<string, Remove>();
  readonly txns = new Map<string, Txn>();
  readonly domains = new Map<string, Domain>();
  #protocol: Protocol | undefined;
  #metadata: Metadata | undefined;
  #layout: Layout | undefined;

  constructor(readonly log: LogFolder) {}

  get protocol(): Protocol {
    return this.#protocol ?? this.#lacks("protocol");
  }

  get metadata(): Metadata {
    return this.#metadata ?? this.#lacks("metaData");
  }

  /** It fails unless the table can be read. */
  get layout(): Layout {
    if (!this.#layout) requireReadable(this.log.table, this.protocol, this.metadata);
    this.#layout ??= layoutOf(this.log.table, this.protocol, this.metadata);
    return this.#layout;
  }

  property(name: string): string | undefined {
    return this.metadata.configuration?.[name] ?? undefined;
  }

  isSet(name: string): boolean {
    return this.property(name)?.toLowerCase() === "true";
  }

  /** One file may come and go under several deletion vectors. */
  keyOf({ path, deletionVector: vector }: Add | Remove): string {
    const id = vector ? `\0${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ""}` : "";
    return pathOf(path, this.log.table) + id;
  }

  /** A commit's lines have no order. Where it both removes and adds one file, the file is there. */
  apply(actions: readonly Action[], version: number): void {
    for (const { remove } of actions) {
      if (!remove) continue;
      const key = this.keyOf(remove);
      this.files.delete(key);
      this.tombstones.set(key, remove);
    }
    for (const { add, txn, domainMetadata: domain, protocol, metaData } of actions) {
      if (add) {
        const key = this.keyOf(add);
        this.files.set(key, add);
        this.tombstones.delete(key);
      }
      if (txn) this.txns.set(txn.appId, txn);
      if (domain) this.domains.set(domain.domain, domain);
      if (protocol || metaData) this.#layout = undefined;
      this.#protocol = protocol ?? this.#protocol;
      this.#metadata = metaData ?? this.#metadata;
    }
    this.version = version;
  }

  /** Applies the commits up to `version`, each after `see` has looked at it. */
  async advance(version: number, see?: (actions: readonly Action[]) => void): Promise<this> {
    while (this.version < version) {
      const next = Array.from(
        { length: Math.min(version - this.version, COMMITS_AHEAD) },
        (_, at) => this.version + 1 + at,
      );
      for (const actions of await mapAtOnce(next, (each) => this.log.commit(each))) {
        if (!actions) throw missing(this.log, this.version + 1, version);
        see?.(actions);
        this.apply(actions, this.version + 1);
      }
    }
    return this;
  }

  #lacks(action: string): never {
    throw damaged(this.log.path, `up to version ${this.version} it has no ${action}`);
  }
}

function missing({ table }: LogFolder, commit: number, version: number): HeddleError {
  const message = `Version ${version} of ${table} cannot be rebuilt: its log has neither commit ${commit} nor a checkpoint from there to ${version}.`;
  return new HeddleError("VERSION_NOT_FOUND", `${message} Old commits may have been cleaned up.`);
}

async function restored(log: LogFolder, checkpoint: Checkpoint): Promise<Snapshot> {
  const snapshot = new Snapshot(log);
  for await (const actions of checkpointActions(log, checkpoint)) snapshot.apply(actions, checkpoint.version);
  // Each throws if it is missing.
  return snapshot.protocol && snapshot.metadata && snapshot;
}

/** Checkpoints only save time, so one that cannot be read is passed over if the log allows it. */
export async function snapshotIn(log: LogFolder, { checkpoints }: Listing, version: number): Promise<Snapshot> {
  let failure: unknown;
  for (const checkpoint of [...checkpoints.filter((each) => each.version <= version), undefined]) {
    let start: Snapshot;
    try {
      start = checkpoint ? await restored(log, checkpoint) : new Snapshot(log);
    } catch (error) {
      failure ??= error;
      continue;
    }
    return start.advance(version).catch((error) => Promise.reject(failure ?? error));
  }
  throw failure;
}

export function requireVersion({ table }: LogFolder, latest: number, version = latest): void {
  if (latest < 0) {
    const advice = "Give the folder that holds _delta_log. Plain Parquet files are read with parquet().";
    throw new HeddleError("TABLE_NOT_FOUND", `There is no Delta Lake table at ${table}. ${advice}`);
  }
  if (version > latest)
    throw new HeddleError("VERSION_NOT_FOUND", `${table} has no version ${version}. Its latest is ${latest}.`);
}

/** The latest by default. That of a table which does not exist has no version, unless one was asked for. */
export async function snapshotOf(log: LogFolder, version?: number): Promise<Snapshot> {
  const hinted = await log.hinted();
  if (hinted > 0 && hinted <= (version ?? hinted)) {
    const recent = await log.list(hinted);
    const wanted = version ?? recent.latest;
    const serves = wanted <= recent.latest && recent.checkpoints.some((each) => each.version <= wanted);
    const snapshot = serves && (await snapshotIn(log, recent, wanted).catch(() => undefined));
    if (snapshot) return snapshot;
  }
  const listing = await log.list();
  if (version !== undefined) requireVersion(log, listing.latest, version);
  return snapshotIn(log, listing, version ?? listing.latest);
}
