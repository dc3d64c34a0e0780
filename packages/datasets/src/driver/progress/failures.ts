import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { WorkFailure } from "@heddle/runtime";
import { framesOf, summaryOf } from "../../error.js";

const MAX_FAILURES = 20;
const MAX_FRAMES = 12;
const MAX_TEXT_LENGTH = 2000;
const MAX_LINE_LENGTH = 200;
/** Heddle's own files, whether installed, bundled or in a checkout. */
const OWN_FOLDER = new URL(".", import.meta.url).href.replace(/[^/]+\/dist\/driver\/progress\/$/, "");

export type FailurePlace = Pick<WorkFailure, "stage" | "partition" | "executor" | "input">;

const IN_DRIVER: FailurePlace = { stage: 0, partition: 0, executor: "", input: "" };

/** The latest errors of tasks and of the driver. Attempts that fail alike are one entry. */
export class Failures {
  readonly #latest = new Map<string, WorkFailure>();

  get all(): WorkFailure[] {
    return [...this.#latest.values()];
  }

  add(thrown: unknown, place = IN_DRIVER): void {
    const message = summaryOf(thrown).slice(0, MAX_TEXT_LENGTH);
    const key = `${place.stage} ${place.partition} ${message}`;
    const earlier = this.#latest.get(key);
    this.#latest.delete(key);
    const times = (earlier?.times ?? 0) + 1;
    this.#latest.set(key, { ...(earlier ?? originOf(thrown)), ...place, message, times, at: Date.now() });
    const [oldest = key] = this.#latest.keys();
    if (this.#latest.size > MAX_FAILURES) this.#latest.delete(oldest);
  }
}

function originOf(thrown: unknown): Pick<WorkFailure, "location" | "sourceLine" | "stack"> {
  const frames = (thrown instanceof Error ? framesOf(thrown) : []).map((frame) => frame.trim());
  const places = frames.flatMap((frame) => {
    const [, file, line, column] = /(?:^at (?:async )?|\()((?:file:\/)?\/.+):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    const url = file && URL.canParse(file, "file:") && new URL(file, "file:").href;
    if (!url || url.startsWith(OWN_FOLDER) || url.includes("/node_modules/")) return [];
    return [{ frame, file, line: Number(line), column }];
  });
  const [first] = places;
  const stack = places.slice(0, MAX_FRAMES).map(({ frame }) => frame);
  return {
    location: first ? `${first.file.replace("file://", "")}:${first.line}:${first.column}` : "",
    sourceLine: first ? lineOf(first.file, first.line) : "",
    stack: stack.join("\n").slice(0, MAX_TEXT_LENGTH),
  };
}

function lineOf(file: string, line: number): string {
  if (!/\.[cm]?[jt]sx?$/.test(file)) return "";
  try {
    const text = readFileSync(file.startsWith("file:") ? fileURLToPath(file) : file, "utf8");
    return text.split("\n", line)[line - 1]?.trim().slice(0, MAX_LINE_LENGTH) ?? "";
  } catch {
    return "";
  }
}
