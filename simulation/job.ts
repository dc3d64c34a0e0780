// A job of two stages: the real task tracker, with simulated executors.
import assert from "node:assert/strict";
import { Silence } from "@heddle/base";
import type { TrackedJob, TrackedTask } from "../packages/datasets/src/driver/tracker/commands.js";
import type { TrackedStage } from "../packages/datasets/src/driver/tracker/task-set.js";
import { Tracker } from "../packages/datasets/src/driver/tracker/tracker.js";
import type { Network, Socket } from "./network.js";
import type { Container } from "./worker.js";
import { type Process, SECOND } from "./world.js";

interface Stage extends TrackedStage<Stage> {}
type Task = TrackedTask<Stage, TrackedJob<Stage>>;

interface Executor {
  readonly id: string;
  readonly socket: Socket;
  readonly silence: Silence;
  /** The map partitions whose output it has. */
  readonly written: Set<number>;
}

export interface JobEvents {
  /** The driver has given this executor up. */
  dropped(id: string): void;
  ended(succeeded: boolean): void;
  /** Its demand, or its use of an executor, may have changed. */
  changed(): void;
}

export class Job {
  /** How many of the next tasks throw. */
  tasksToFail = 0;
  readonly #tracker: Tracker<Stage, TrackedJob<Stage>>;
  readonly #executors = new Map<string, Executor>();
  readonly #map: Stage;
  readonly #writers = new Map<number, Executor>();
  readonly #results = new Set<number>();
  #wakeAt: number | undefined;

  constructor(
    private readonly network: Network,
    private readonly driver: Process,
    private readonly events: JobEvents,
  ) {
    const { world } = driver;
    const stage = (parents: Stage[]): Stage => ({
      partitions: world.between(1, 6),
      parents,
      copyable: true,
      repeatable: true,
      trace: () => ({ executors: [], hosts: [] }),
    });
    this.#map = stage([]);
    const reduce = stage([this.#map]);
    this.#tracker = new Tracker({ speculation: world.chance(0.5) });
    this.#tracker.submit({ stage: reduce, partitions: [...Array(reduce.partitions).keys()], streaming: false });
    driver.every(4 * SECOND, () => {
      for (const { id, socket, silence } of this.#executors.values()) {
        if (!socket.isMute && !socket.peer.isMute && !socket.peer.owner.isFrozen) silence.heard();
        else if (silence.tick()) events.dropped(id);
      }
    });
  }

  /** An executor dials. It ends itself once that connection does. */
  dial(id: string, container: Container, isWanted: () => boolean): void {
    const own = this.network.connect(container, this.driver);
    own.onClosed = () => container.end();
    own.send(() => {
      if (!isWanted() || this.#executors.has(id)) return own.peer.close();
      this.#executors.set(id, { id, socket: own.peer, silence: new Silence(5), written: new Set() });
      own.peer.onClosed = () => this.driver.after(3 * SECOND, () => this.events.dropped(id));
      this.#tracker.addExecutor({ id, host: id });
      this.#decide();
    });
  }

  remove(id: string, isBlamed: boolean): void {
    this.#executors.get(id)?.socket.close();
    this.#executors.delete(id);
    this.#tracker.removeExecutor(id, LOST, isBlamed);
    this.#decide();
  }

  get demand(): { tasks: number; waitingTasks: number } {
    return this.#tracker.demand;
  }

  useOf(id: string) {
    const { isBusy, isFragile } = this.#tracker.useOf(id);
    return {
      use: isBusy ? "busy" : "idle",
      isFragile,
      holdsData: this.#tracker.shuffles,
      isJoined: this.#executors.has(id),
    } as const;
  }

  setDraining(id: string, isDraining: boolean): void {
    if (isDraining) this.#tracker.restrictExecutor(id, "draining");
    else this.#tracker.resumeExecutor(id);
    this.#decide();
  }

  #decide(): void {
    const { now } = this.driver.world;
    const { commands, wakeAt } = this.#tracker.decide(now);
    for (const command of commands) {
      if (command.kind === "launch") this.#launch(command.task);
      else if (command.kind === "evict") this.driver.after(0, () => this.events.dropped(command.executor));
      else if (command.kind === "fail") this.events.ended(false);
      else if (command.kind === "finish") {
        assert.equal(this.#results.size, command.job.partitions.length, "A job finished without all its results.");
        this.events.ended(true);
      }
    }
    if (wakeAt !== undefined && wakeAt !== this.#wakeAt) this.driver.after(wakeAt - now, () => this.#decide());
    this.#wakeAt = wakeAt;
    this.events.changed();
  }

  #launch(task: Task): void {
    const { world } = this.driver;
    const executor = this.#executors.get(task.executor);
    assert(executor, "A task was given to an executor that is gone.");
    const sources = task.job ? Array.from({ length: this.#map.partitions }, (_, at) => this.#writers.get(at)) : [];
    const isReadable = (source: Executor | undefined, at: number) =>
      source?.written.has(at) && this.#executors.has(source.id);
    assert(sources.every(isReadable), "A task started on input that is known to be missing.");
    const { peer } = executor.socket;
    const tookMs = world.lasting(20 * SECOND);
    const report = (tell: () => void) =>
      peer.send(() => {
        tell();
        this.#decide();
      });
    executor.socket.send(() =>
      peer.owner.after(tookMs, () => {
        const gone = sources.find((source) => !source?.socket.peer.owner.isAlive);
        if (gone) return report(() => this.#fetchFailed(task, gone.id));
        if (this.tasksToFail > 0 && this.tasksToFail--) return report(() => this.#tracker.failed(task, THROWN));
        if (!task.job) executor.written.add(task.partition);
        report(() => this.#succeeded(task, executor, tookMs));
      }),
    );
  }

  #fetchFailed(task: Task, source: string): void {
    this.#tracker.fetchFailed(task, source, LOST);
    this.driver.after(0, () => this.events.dropped(source));
  }

  #succeeded(task: Task, executor: Executor, tookMs: number): void {
    if (this.#tracker.wants(task) && task.job) {
      assert(!this.#results.has(task.partition), "A partition's result was taken twice.");
      this.#results.add(task.partition);
    } else if (this.#tracker.wants(task)) this.#writers.set(task.partition, executor);
    this.#tracker.succeeded(task, tookMs);
  }
}

const LOST = new Error("Its executor was lost.");
const THROWN = new Error("It threw.");
