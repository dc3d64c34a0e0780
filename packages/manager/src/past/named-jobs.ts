// How the latest run of each of a user's jobs ended, by its name. Alerts are made of these.
import { PAST, type StoredApplication } from "../records.js";
import type { Sliced } from "../sliced.js";
import { keyPart, type Shelf } from "./shelf.js";

const NAMES_PER_USER = 100;
/** Names that have run once get this much room at least, and take no more from those that have run again. */
const NEWCOMERS = 25;

export interface NamedJob {
  readonly name: string;
  /** These three are of its latest run. */
  readonly id: string;
  readonly queue: string;
  readonly endedAt: number;
  readonly hasFailed: boolean;
  readonly isRepeated: boolean;
  readonly succeededAt?: number | undefined;
  readonly failedAt?: number | undefined;
  /** The success before the last, since a success may turn out to have been a failure. */
  readonly succeededBefore?: number | undefined;
}

export interface UsersJobs {
  readonly user: string;
  /** The one that ended last is last. */
  readonly jobs: readonly NamedJob[];
}

export class NamedJobs {
  constructor(private readonly shelf: Shelf) {}

  ended(record: StoredApplication): void {
    const { id, user, queue, outcome, finishedAt: endedAt = 0 } = record;
    // Names that differ only in broken characters would be one label.
    const name = Buffer.from(record.name).toString();
    const key = PAST.jobs + keyPart(user);
    const all = this.shelf.get<UsersJobs>(key)?.jobs ?? [];
    const last = all.find((job) => job.name === name);
    const run = { ...last, name, id, queue, endedAt, isRepeated: !!last && (last.isRepeated || last.id !== id) };
    const succeededAt = last?.id === id && !last.hasFailed ? last.succeededBefore : last?.succeededAt;
    const jobs = all.filter((job) => job !== last);
    if (jobs.length >= NAMES_PER_USER) {
      const newcomers = jobs.filter(({ isRepeated }) => !isRepeated);
      const oldest = newcomers.length >= NEWCOMERS ? newcomers[0] : jobs.find(({ isRepeated }) => isRepeated);
      jobs.splice(jobs.indexOf(oldest as NamedJob), 1);
    }
    if (outcome?.status !== "SUCCEEDED") jobs.push({ ...run, hasFailed: true, failedAt: endedAt, succeededAt });
    else jobs.push({ ...run, hasFailed: false, succeededAt: endedAt, succeededBefore: succeededAt });
    this.shelf.put(key, { user, jobs });
  }

  *all(): Generator<UsersJobs> {
    for (const key of this.shelf.keys(PAST.jobs)) {
      const found = this.shelf.get<UsersJobs>(key);
      if (found) yield found;
    }
  }

  *trim(before: number): Sliced<void> {
    for (const { user, jobs: all } of this.all()) {
      const jobs = all.filter(({ endedAt }) => endedAt >= before);
      if (jobs.length < all.length)
        this.shelf.put(PAST.jobs + keyPart(user), jobs.length > 0 ? { user, jobs } : undefined);
      yield;
    }
  }
}
