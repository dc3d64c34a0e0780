import type { Resource } from "@heddle/resources";
import type { Launcher } from "../launcher.js";
import type { Schema } from "../schema.js";

/** The options that are not one launcher's alone. */
export interface LaunchOptions {
  /** Where `local` and `inline` executors keep shuffle and spill files. Default: `TMPDIR`. */
  readonly scratch?: string;
  /** The manager's queue, or YARN's. Default: `HEDDLE_QUEUE`, or the default queue. */
  readonly queue?: string;
  /** Larger goes first within that queue. Default: `HEDDLE_PRIORITY`, or the queue's. */
  readonly priority?: number;
  /** The label of the nodes to run on. Default: `HEDDLE_LABEL`, or the queue's. */
  readonly label?: string;
  /** How long Kubernetes, Slurm or YARN gets to start all of a gang. Default: `HEDDLE_GANG_TIMEOUT_MS`, or 10 minutes. */
  readonly gangTimeoutMs?: number;
}

/** What only `heddle run` can ask for. */
export interface Booking {
  readonly reservationId?: string;
  /** It is the driver of a detached job whose application has a reservation. */
  readonly isReserved?: boolean;
  readonly killIfLate?: boolean;
  /** The script is the job, so its application ends when the process does, and not at `close()`. */
  readonly endsWithScript?: boolean;
  /** The flags that it was given and that only a cluster with queues understands. */
  readonly managerFlags?: readonly string[];
}

export interface KindOptions extends LaunchOptions, Booking {
  readonly cluster: string;
  /** The module that executors will be asked for first. */
  readonly service?: URL;
}

/** What a job with a deadline needs. */
export interface Wish {
  readonly name: string;
  readonly queue: string;
  readonly containerResource: Resource;
  /** Default: by what the queue is guaranteed. */
  readonly executors: number | undefined;
  readonly durationMs: number;
  readonly deadline: number;
}

export interface Slot {
  readonly reservationId: string;
  readonly queue: string;
  readonly executors: number;
  readonly start: number;
  readonly end: number;
  readonly deadline: number;
}

export interface HeldSlot {
  /** Both follow later changes. */
  readonly slot: Slot;
  readonly cluster: string;
  /** Resolves once the slot has begun. */
  begins(): Promise<void>;
}

/** All that it takes to delete what an application has on an engine. It is JSON, and holds no secret. */
export interface Estate {
  /** The name of the launcher's kind. */
  readonly kind: string;
  readonly application: string;
  /** The command by which a user can do it by hand. */
  readonly remedy: string;
}

/** What a launcher's folder says of itself. Every job loads this, so the rest of the folder is loaded by `open`. */
export interface LauncherKind<Own = never> {
  /** What it takes as `connect({ NAME: … })`. */
  readonly schema?: Schema<Own>;
  /** Whether it heeds `queue`, `priority` and `label`. */
  readonly hasQueues?: boolean;
  open(options: KindOptions, own: Own): Promise<Launcher>;
  /** Reserves a slot on an engine for as long as this process lives. */
  book?(wish: Wish, onBooked: (slot: Slot) => void): Promise<HeldSlot>;
  /** Deletes what a driver has left, in a process of its own. A driver that was killed had no `lastWords`. */
  reclaim?(estate: Estate, lastWords: string): Promise<void>;
}
