// When each version was committed.
import { HeddleError } from "@heddle/base";
import { hasFeature } from "./features.js";
import type { Listing, LogFolder } from "./folder.js";
import type { Snapshot } from "./snapshot.js";

/** The first version whose time stands in its commit, rather than on its file. */
export function firstStamped(snapshot: Snapshot): number {
  const isOn = snapshot.isSet("delta.enableInCommitTimestamps") && hasFeature(snapshot.protocol, "inCommitTimestamp");
  return isOn ? Number(snapshot.property("delta.inCommitTimestampEnablementVersion") ?? 0) : Number.POSITIVE_INFINITY;
}

export async function stampOf(log: LogFolder, version: number): Promise<number> {
  const stamp = (await log.commit(version))?.find(({ commitInfo }) => commitInfo)?.commitInfo?.inCommitTimestamp;
  if (typeof stamp === "number") return stamp;
  const message = `${log.commitPath(version)} is missing or has no inCommitTimestamp, which the table's properties promise.`;
  throw new HeddleError("CORRUPT_FILE", message);
}

/** The versions whose commits are in a log, in order, and their times, which rise. */
export class Timeline {
  readonly versions: readonly number[];
  readonly #modified = new Map<number, number>();
  readonly #firstStamped: number;
  readonly #log: LogFolder;

  constructor({ commits }: Listing, latest: Snapshot) {
    this.versions = [...commits.keys()].filter((version) => version <= latest.version).sort((a, b) => a - b);
    [this.#log, this.#firstStamped] = [latest.log, firstStamped(latest)];
    let time = Number.NEGATIVE_INFINITY;
    for (const version of this.versions) {
      time = Math.max(Math.floor(commits.get(version)?.modifiedAt ?? Number.NaN), time + 1);
      this.#modified.set(version, time);
    }
  }

  /** It is NaN in a store that has no times. */
  async timeOf(version: number): Promise<number> {
    return version >= this.#firstStamped ? stampOf(this.#log, version) : (this.#modified.get(version) as number);
  }

  /** The last that was committed at or before a time. */
  async versionAt(time: number): Promise<number> {
    // In a copy of a table, its older files have later times than its newer commits say.
    const stamped = this.versions.filter((version) => version >= this.#firstStamped);
    for (const versions of [stamped, this.versions.filter((version) => version < this.#firstStamped)]) {
      let [low, high] = [0, versions.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((await this.timeOf(versions[middle]!)) <= time) low = middle + 1;
        else high = middle;
      }
      if (low > 0) return versions[low - 1]!;
    }
    const [first] = this.versions;
    const from = first === undefined ? null : new Date(await this.timeOf(first)).toJSON();
    const advice = from ? `The earliest in its log is version ${first}, of ${from}.` : "Its log has no times.";
    throw new HeddleError(
      "VERSION_NOT_FOUND",
      `${this.#log.table} has no version as of ${new Date(time).toJSON()}. ${advice}`,
    );
  }
}
