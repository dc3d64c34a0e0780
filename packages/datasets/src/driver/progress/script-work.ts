import { subscribe } from "node:diagnostics_channel";
import { headlineOf } from "../../error.js";
import { Dashboard, SCRIPT_FAILED } from "./dashboard.js";
import { audience, type ProgressEvent, type ProgressReader, type ShownStage } from "./events.js";

/**
 * How long a change can wait to be shown. After a `turn`, the script or an inline task may compute without a pause.
 * After a `close`, a signal may end the process.
 */
export type Change = "step" | "turn" | "close";

/** The work of every context that this process opens from now on, as that of one job. */
export class ScriptWork {
  readonly #dashboard = new Dashboard();
  readonly #onChange: (change: Change) => void;
  #contexts = 0;
  #waiting = "";
  #error = "";

  constructor(onChange: (change: Change) => void) {
    this.#onChange = onChange;
    audience.add(() => this.#open());
    subscribe(SCRIPT_FAILED, (error) => (this.#error = headlineOf(error)));
  }

  /** Whether a task is running, which is news of itself as time passes. */
  get isBusy(): boolean {
    return this.#dashboard.isBusy;
  }

  /** With several contexts, executor 3 of the second is 2.3. */
  describe() {
    const { work } = this.#dashboard.describe();
    const name = (id: string) => (this.#contexts > 1 ? id : id.replace(/^1\./, ""));
    const renamed = <Item extends { executor: string }>(item: Item) => ({ ...item, executor: name(item.executor) });
    return {
      contexts: this.#contexts,
      waiting: this.#waiting,
      error: this.#error,
      work: {
        ...work,
        executors: work.executors.map((executor) => ({ ...executor, id: name(executor.id) })),
        spans: work.spans.map(renamed),
        failures: work.failures.map(renamed),
      },
    };
  }

  #open(): ProgressReader {
    const prefix = `${++this.#contexts}.`;
    const executors = new Set<string>();
    const begun = new WeakSet<ShownStage>();
    const take = (event: ProgressEvent): Change => {
      if (event.kind === "closed") {
        for (const id of executors) this.#dashboard.read({ kind: "released", id }, prefix);
        this.#waiting = "";
        return "close";
      }
      this.#dashboard.read(event, prefix);
      if (event.kind === "joined") executors.add(event.id);
      else if (event.kind === "lost" || event.kind === "released") executors.delete(event.id);
      if (event.kind === "waiting") this.#waiting = executors.size === 0 ? event.reason : "";
      else if (event.kind === "joined" || event.kind === "settled") this.#waiting = "";
      if (event.kind !== "launched" || begun.has(event.task.stage)) return event.kind === "settled" ? "turn" : "step";
      begun.add(event.task.stage);
      return "turn";
    };
    return { read: (event) => this.#onChange(take(event)) };
  }
}
