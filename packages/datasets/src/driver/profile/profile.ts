// Charges executors' samples to the user's lines, or to what Heddle was doing.
import type { Profiler } from "node:inspector";
import { pathToFileURL } from "node:url";
import { type UsersFunction, usersFunctionAt } from "@heddle/closures";
import type { SampledFrame, Samples } from "@heddle/runtime";
import { type Stretch, stretchesOf } from "../../compiler/generated.js";
import { CallTree, type Frame } from "./call-tree.js";
import { callerIn, lineOf, namesFor, REGEXP } from "./callers.js";

export type Activity = "functions" | "reading" | "shuffling" | "saving" | "waiting" | "collecting" | "other";

/** By module; the first to match counts. Any other works for whatever called it. */
const ACTIVITIES: readonly (readonly [RegExp, Activity])[] = [
  [/^storage\/(commit\/|formats\/(output\/|.*(writer|encode\/|written|specimen)))|(committer|upload)$/, "saving"],
  [/^storage\/formats\/(?!codecs\/)|^datasets\/executor\/(partition-cache|memo\/entry)$/, "reading"],
  [/^datasets\/executor\/(shuffle\/|exchange$|broadcast\/)|^runtime\/executor\/(peers|file-reader)$/, "shuffling"],
];
/** These work for reading unless they are seen to work for something else. */
const BELOW_READING = /^storage\/(stores\/|formats\/codecs\/|vectors\/records$)/;
const OF_V8: Readonly<Record<string, Activity>> = { "(idle)": "waiting", "(garbage collector)": "collecting" };

/** Who pays for a frame's time, and what part of it. A position is FILE:LINE:COLUMN. */
interface Payer {
  readonly tree: CallTree;
  readonly part: number;
  readonly activity: Activity;
  readonly position?: string;
}

const partsOf = (position: string) => /^(.*):(\d+):(\d+)$/s.exec(position) ?? [];

function frameAt(position: string, functionName: string): Frame {
  const [, file = position, line = 1, column = 1] = partsOf(position);
  const url = pathToFileURL(file).href;
  return { functionName, scriptId: "0", url, lineNumber: Number(line) - 1, columnNumber: Number(column) - 1 };
}

/** How a frame's own time is divided among the lines of its script. */
function sharesOf({ positionTicks = [] }: SampledFrame): (readonly [line: number, share: number])[] {
  const all = positionTicks.reduce((sum, { ticks }) => sum + ticks, 0);
  return all > 0 ? positionTicks.map(({ line, ticks }) => [line, ticks / all]) : [[0, 1]];
}

/** Where the time of a script's executors has gone, in microseconds. Its size does not grow with that time. */
export class Profile {
  readonly activities = new Map<Activity, number>();
  /** By FILE:LINE. */
  readonly lines = new Map<string, number>();
  readonly #root = new CallTree({ functionName: "(root)", scriptId: "0", url: "", lineNumber: -1, columnNumber: -1 });
  readonly #functions = new Map<string, UsersFunction | undefined>();

  add(samples: Samples): void {
    const byId = new Map(samples.map((frame) => [frame.id, frame]));
    const calleesOf = ({ children = [] }: SampledFrame) => children.map((id) => byId.get(id) as SampledFrame);
    const top: Payer[] = [{ tree: this.#root, part: 1, activity: "other" }];
    // Recursion in a task can be deeper than this process's stack allows.
    const waiting = samples.slice(0, 1).flatMap((root) => calleesOf(root).map((frame) => [frame, top] as const));
    for (const [frame, payers] of waiting) {
      const callees = calleesOf(frame);
      const payersOf = this.#visit(frame, payers, callees);
      for (const callee of callees) waiting.push([callee, payersOf(callee)]);
    }
  }

  toJSON(): Profiler.Profile {
    return this.#root.toProfile();
  }

  /** Charges a frame's own time. Returns who pays for each function that it calls. */
  #visit(frame: SampledFrame, callers: readonly Payer[], callees: Samples): (callee: SampledFrame) => Payer[] {
    const { callFrame, micros, module = "" } = frame;
    const own = this.#functionOf(callFrame);
    if (own) return this.#visitUsers(frame, own, callers, callees);
    const stretches = stretchesOf(callFrame.url);
    if (stretches) return this.#visitGenerated(frame, stretches, callers);
    const activity = OF_V8[callFrame.functionName] ?? ACTIVITIES.find(([pattern]) => pattern.test(module))?.[1];
    const shown = { ...callFrame, scriptId: "0", url: callFrame.url.replace(/\?shipped=\d+$/, "") };
    const payers = callers.map(({ tree, ...caller }): Payer => {
      const doing = activity ?? (caller.activity === "other" && BELOW_READING.test(module) ? "reading" : undefined);
      return { ...(doing ? { part: caller.part, activity: doing } : caller), tree: tree.child(shown) };
    });
    for (const payer of payers) this.#charge(payer, micros);
    return () => payers;
  }

  #visitUsers(frame: SampledFrame, own: UsersFunction, callers: readonly Payer[], callees: Samples) {
    const shown = frameAt(own.position, frame.callFrame.functionName);
    const at = (position: string) =>
      callers.map(({ tree, part }): Payer => ({ tree: tree.child(shown), part, activity: "functions", position }));
    for (const [line, share] of sharesOf(frame)) {
      const position = own.lines.get(line) ?? own.position;
      for (const payer of at(position)) this.#charge(payer, share * frame.micros, position);
    }
    const seen = callees.flatMap(({ callFrame }) => namesFor(callFrame.functionName));
    return ({ callFrame }: SampledFrame) => at(callerIn(own, callFrame.functionName, seen));
  }

  /** Each of the user's functions that went into the code gets a frame below the code's own. */
  #visitGenerated(frame: SampledFrame, stretches: readonly Stretch[], callers: readonly Payer[]) {
    const { callFrame, micros } = frame;
    const functionName = callFrame.functionName.replace(/\d+$/, "");
    const shown = { functionName, scriptId: "0", url: "", lineNumber: -1, columnNumber: -1 };
    const bare = callers.map((caller) => ({ ...caller, tree: caller.tree.child(shown) }));
    // A compiled loop is nothing but the user's functions. One of functions as written also feeds its sink.
    const isCompiled = functionName !== "fusedLoop";
    const among = (found: readonly Stretch[], mayBeAny: boolean): Payer[] => {
      const those = found.length === 0 && mayBeAny ? stretches : found;
      if (those.length === 0) return bare;
      return those.flatMap(({ position }) =>
        bare.map(({ tree, part }): Payer => {
          const step = tree.child(frameAt(position, "(step)"));
          return { tree: step, part: part / those.length, activity: "functions", position };
        }),
      );
    };
    for (const [line, share] of sharesOf(frame)) {
      const found = stretches.filter(({ lines }) => lines.includes(line));
      for (const payer of among(found, isCompiled)) this.#charge(payer, share * micros, payer.position);
    }
    return ({ callFrame: callee, module }: SampledFrame) => {
      if (callee.url === callFrame.url || this.#functionOf(callee)) return bare;
      const isRegExp = callee.functionName.startsWith(REGEXP);
      const names = namesFor(callee.functionName).flatMap((name) => (isRegExp ? `.${name}` : [name, `.${name}`]));
      const found = stretches.filter(({ calls }) => names.some((name) => calls.includes(name)));
      return among(found, isCompiled || module === undefined);
    };
  }

  #functionOf({ url, lineNumber, columnNumber }: Frame): UsersFunction | undefined {
    const key = `${url} ${lineNumber} ${columnNumber}`;
    if (!this.#functions.has(key)) this.#functions.set(key, usersFunctionAt(url, lineNumber, columnNumber));
    return this.#functions.get(key);
  }

  /** `own` is the position in the frame's own function, if that is the user's. */
  #charge({ tree, part, activity, position }: Payer, whole: number, own?: string): void {
    const micros = part * whole;
    if (micros <= 0) return;
    tree.add(micros, own === undefined ? undefined : Number(partsOf(own)[2]));
    this.activities.set(activity, (this.activities.get(activity) ?? 0) + micros);
    if (position) this.lines.set(lineOf(position), (this.lines.get(lineOf(position)) ?? 0) + micros);
  }
}
