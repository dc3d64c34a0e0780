import type { ExecutorLoss, ExecutorRequest, Launcher, LauncherEvents } from "../../launcher.js";
import type { Estate } from "../kind.js";

export type Application = Parameters<Launcher["start"]>[0];
export type Outcome = Parameters<Launcher["stop"]>[0];

/** Reports about an executor that was withdrawn, and repeated ones, are harmless. */
export interface EngineEvents extends Pick<LauncherEvents, "draining" | "reprieved" | "offered" | "failed"> {
  /** Why it has not started, as the rest of a sentence. */
  pending(id: string, reason: string): void;
  ended(id: string, loss: ExecutorLoss): void;
  /** It will not start, and asking again would not help. */
  refused(id: string, error: Error): void;
}

/** What differs between Kubernetes, Slurm and YARN. */
export interface Engine {
  readonly estate: Estate;
  /** The address of this machine that the engine's nodes most likely reach. */
  readonly driverHost: string;
  /** Called once a janitor stands by. Resolves with how many executors suit the engine. */
  begin?(): Promise<number>;
  submit(requests: readonly ExecutorRequest[], gang: boolean): void;
  withdraw(ids: readonly string[]): void;
  joined?(id: string): void;
  /** Called every second with the executors of which news is due: they have not joined, or are cut off. */
  attend(awaited: { readonly starting: readonly string[]; readonly cutOff: readonly string[] }): void;
  /** Whether it is only asked for so far, on an engine where asking again later costs nothing. */
  isQueued?(id: string): boolean;
  /** Whether another job waits for room that this one's executors might hold. */
  isContended(): Promise<boolean>;
  readonly expectedHosts?: Launcher["expectedHosts"];
  readonly measure?: Launcher["measure"];
  /** What its kind's `reclaim` is to hear from a driver that exits without `close`. It may hold a secret. */
  lastWords?(outcome: Outcome): string;
  /** Stops watching and submitting, and deletes the estate. */
  close(outcome: Outcome): Promise<void>;
}

/** `name` is unique, and valid as a Kubernetes name and label. */
export type OpenEngine = (name: string, events: EngineEvents, application: Application) => Promise<Engine>;
