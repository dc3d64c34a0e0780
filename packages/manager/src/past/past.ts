import { type Disk, PAST, type StoredApplication, stateAfter } from "../records.js";
import type { Sliced } from "../sliced.js";
import { Catalog } from "./catalog.js";
import { Meter } from "./meter.js";
import { NamedJobs } from "./named-jobs.js";
import { type Item, Quota } from "./quota.js";
import { keyPart, type Pending, Shelf } from "./shelf.js";

const DAY_MS = 86_400_000;

export interface PastLimits {
  /** How long applications and logs are kept after their end. */
  readonly ageMs: number;
  /** Applications and logs have a size each, so that neither can push out the other. */
  readonly applicationBytes: number;
  readonly logBytes: number;
}

const LIMITS: PastLimits = { ageMs: 30 * DAY_MS, applicationBytes: 2 ** 30, logBytes: 4 * 2 ** 30 };
/** Usage and named jobs are small, and a year's are worth comparing. */
const FIGURES_AGE_MS = 400 * DAY_MS;
/** What indexing and accounting add to an application or a log. It also bounds how many there can be. */
const OVERHEAD_BYTES = 2048;
const UNWRITTEN_WORK_BYTES = 8 * 2 ** 20;
const SWEEP_STEPS = 50;
/** What a driver says of its work: for its page, and for simulations. */
const REPORTS = ["work", "trace"] as const;
type Report = (typeof REPORTS)[number];

/** What has ended. It is on the disk, so neither memory nor the time to start grows with it. */
export class Past {
  readonly limits: PastLimits;
  readonly catalog: Catalog;
  readonly meter: Meter;
  readonly jobs: NamedJobs;
  readonly quotas: { readonly applications: Quota; readonly logs: Quota };
  readonly #shelf: Shelf;
  /** What drivers have said of their work, still encoded, since it was last written. */
  readonly #works = new Map<string, { [Kind in Report]?: Uint8Array }>();
  #workBytes = 0;
  #sweeping: Sliced<void> | undefined;
  #figuresSweptAt = -Infinity;

  constructor(
    disk: Disk,
    journal: Pending,
    { ageMs, applicationBytes, logBytes }: { readonly [Name in keyof PastLimits]?: number | undefined },
    private readonly onForgotten: (applicationId: string) => void,
  ) {
    const shelf = new Shelf(disk, journal);
    this.#shelf = shelf;
    this.limits = {
      ageMs: ageMs ?? LIMITS.ageMs,
      applicationBytes: applicationBytes ?? LIMITS.applicationBytes,
      logBytes: logBytes ?? LIMITS.logBytes,
    };
    this.catalog = new Catalog(shelf);
    this.meter = new Meter(shelf);
    this.jobs = new NamedJobs(shelf);
    this.quotas = {
      applications: new Quota(shelf, PAST.applicationQuota, this.limits.applicationBytes),
      logs: new Quota(shelf, PAST.logQuota, this.limits.logBytes),
    };
  }

  application(id: string): StoredApplication | undefined {
    return this.#shelf.get(PAST.application + id);
  }

  /** The id of the application that was submitted with a key. */
  keyed(key: string): string | undefined {
    return this.#shelf.get<{ id: string }>(PAST.key + keyPart(key))?.id;
  }

  /** Adds an application that has ended, or brings it up to date. */
  keep(record: StoredApplication): void {
    const { id, user, key, outcome, finishedAt = 0, convertedAt: at = finishedAt } = record;
    const earlier = this.application(id);
    let bytes = this.#shelf.put(PAST.application + id, record);
    for (const kind of REPORTS) bytes += this.#shelf.text(PAST[kind] + id)?.length ?? 0;
    this.quotas.applications.charge({ user, id, at }, bytes + OVERHEAD_BYTES);
    if (!outcome || earlier?.outcome?.status === outcome.status) return;
    this.catalog.set(id, { ...record, state: stateAfter(outcome) });
    this.jobs.ended(record);
    if (key) this.#shelf.put(PAST.key + keyPart(key), { id });
  }

  report(id: string, kind: Report): Uint8Array | undefined {
    const unwritten = this.#works.get(id)?.[kind];
    const stored = unwritten ? undefined : this.#shelf.get<{ base64: string }>(PAST[kind] + id);
    return stored ? Buffer.from(stored.base64, "base64") : unwritten;
  }

  /** Drivers report twice a second, so this waits for `writeWork`. */
  reported(id: string, kind: Report, bytes: Uint8Array): void {
    const earlier = this.#works.get(id);
    this.#workBytes += bytes.length - (earlier?.[kind]?.length ?? 0);
    this.#works.set(id, { ...earlier, [kind]: bytes });
    if (this.#workBytes > UNWRITTEN_WORK_BYTES) this.writeWork();
  }

  writeWork(ids: Iterable<string> = this.#works.keys()): void {
    for (const id of ids) {
      const reports = this.#takeWork(id);
      if (reports.length === 0) continue;
      for (const [kind, bytes] of reports)
        this.#shelf.put(PAST[kind] + id, { base64: Buffer.from(bytes).toString("base64") });
      const record = this.application(id);
      if (record) this.keep(record);
    }
  }

  hasLog(containerId: string): boolean {
    return this.#shelf.text(PAST.log + containerId) !== undefined;
  }

  /** Counts the output of a container, which the host has stored. */
  keepLog(item: Item, bytes: number): void {
    if (this.hasLog(item.id)) return;
    this.#shelf.put(PAST.log + item.id, item);
    this.quotas.logs.charge(item, bytes + OVERHEAD_BYTES);
  }

  /** Removes a little of what is too old or too much. Returns whether that was all. */
  sweep(now: number): boolean {
    this.#sweeping ??= this.#sweep(now);
    for (let step = 0; step < SWEEP_STEPS && this.#sweeping; step++)
      if (this.#sweeping.next().done) this.#sweeping = undefined;
    return !this.#sweeping;
  }

  *#sweep(now: number): Sliced<void> {
    const { ageMs } = this.limits;
    yield* this.quotas.logs.trim(now - ageMs, (id) => this.#forgetLog(id));
    yield* this.quotas.applications.trim(now - ageMs, (id) => this.#forget(id));
    if (Math.abs(now - this.#figuresSweptAt) < DAY_MS) return;
    this.#figuresSweptAt = now;
    for (const figures of [this.meter, this.jobs]) yield* figures.trim(now - Math.max(ageMs, FIGURES_AGE_MS));
  }

  #forget(id: string): void {
    const { key, containers = [] } = this.application(id) ?? {};
    for (const { container } of containers) this.#forgetLog(container.id);
    if (key && this.keyed(key) === id) this.#shelf.put(PAST.key + keyPart(key), undefined);
    for (const prefix of [PAST.application, PAST.work, PAST.trace]) this.#shelf.put(prefix + id, undefined);
    this.#takeWork(id);
    this.catalog.set(id, undefined);
    this.onForgotten(id);
  }

  #forgetLog(containerId: string): void {
    const item = this.#shelf.get<Item>(PAST.log + containerId);
    if (!item) return;
    this.quotas.logs.charge(item, 0);
    for (const prefix of [PAST.log, PAST.output]) this.#shelf.put(prefix + containerId, undefined);
  }

  #takeWork(id: string): [Report, Uint8Array][] {
    const reports = Object.entries(this.#works.get(id) ?? {}) as [Report, Uint8Array][];
    for (const [, bytes] of reports) this.#workBytes -= bytes.length;
    this.#works.delete(id);
    return reports;
  }
}
