import type { Launcher } from "../launcher.js";
import type { Schema } from "../schema.js";

/** The options that are not one launcher's alone. */
export interface LaunchOptions {
  /** Where `local` and `inline` executors keep shuffle and spill files. Default: `TMPDIR`. */
  readonly scratch?: string;
  /** The manager's queue. Default: `HEDDLE_QUEUE`, or the default queue. */
  readonly queue?: string;
  /** Larger goes first within the manager's queue. Default: `HEDDLE_PRIORITY`, or the queue's. */
  readonly priority?: number;
  /** The label of the manager's workers to run on. Default: `HEDDLE_LABEL`, or the queue's. */
  readonly label?: string;
  /** How long Kubernetes or Slurm gets to start all of a gang. Default: `HEDDLE_GANG_TIMEOUT_MS`, or 10 minutes. */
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
  /** The flags that it was given and that only a manager understands. */
  readonly managerFlags?: readonly string[];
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
  open(options: LaunchOptions & Booking & { readonly cluster: string }, own: Own): Promise<Launcher>;
  /** Deletes what a driver has left, in a process of its own. */
  reclaim?(estate: Estate): Promise<void>;
}
