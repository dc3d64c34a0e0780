// Samples this thread while it has calls to answer, and hands the samples over in slices, so that few go with a lost executor.
import { readFileSync } from "node:fs";
import { console as inspector, type Profiler, Session } from "node:inspector";
import type { Samples } from "../samples.js";

const SLICE_MS = 1000;
/** Heddle's own files: a flat folder of bundles, or its packages, whether installed or in a checkout. */
const OWN_FOLDER = new URL(".", import.meta.url).href.replace(/runtime\/dist\/executor\/$/, "");

const bundles = new Map<string, (readonly [line: number, module: string])[]>();

/** Where each module starts in a bundle, as the comment before it says. */
function modulesIn(url: string): (readonly [line: number, module: string])[] {
  const lines = () => readFileSync(new URL(url), "utf8").split("\n");
  const modules =
    bundles.get(url) ??
    lines().flatMap((text, line) => (/^\/\/ \S+\.[cm]?[jt]s$/.test(text) ? [[line, text] as const] : []));
  bundles.set(url, modules);
  return modules;
}

/** Such as `storage/formats/csv/rows`, for Heddle's own code. */
function moduleOf({ url, lineNumber }: Profiler.ProfileNode["callFrame"]): string | undefined {
  if (!url.startsWith(OWN_FOLDER) || url.includes("?")) return undefined;
  const file = url.slice(OWN_FOLDER.length);
  const path = file.includes("/") ? file : modulesIn(url).findLast(([line]) => line <= lineNumber)?.[1];
  return /([\w-]+)\/(?:dist|src)\/(.+)\.[jt]s$/
    .exec(path ?? "")
    ?.slice(1)
    .join("/");
}

function summarize({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile): Samples {
  const micros = new Map<number, number>();
  for (const [at, id] of samples.entries()) micros.set(id, (micros.get(id) ?? 0) + (timeDeltas[at] ?? 0));
  return nodes.map((node) => ({ ...node, micros: micros.get(node.id) ?? 0, module: moduleOf(node.callFrame) }));
}

class Sampler {
  readonly #session = new Session();
  #slices = 0;
  #finished: Profiler.Profile | undefined;
  #calls = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor() {
    this.#session.connect();
    this.#session.on("Profiler.consoleProfileFinished", ({ params }) => (this.#finished = params.profile));
    this.#session.post("Profiler.enable");
    inspector.profile(this.#title);
  }

  get #title(): string {
    return `heddle ${this.#slices}`;
  }

  async during<T>(work: () => T, send: (samples: Samples) => void): Promise<Awaited<T>> {
    const sendSlice = () => {
      const profile = this.#cut();
      if (profile) send(summarize(profile));
    };
    if (this.#calls++ === 0) {
      // Time without work is left out.
      this.#cut();
      this.#timer = setInterval(sendSlice, SLICE_MS).unref();
    }
    try {
      return await work();
    } finally {
      if (--this.#calls === 0) clearInterval(this.#timer);
      sendSlice();
    }
  }

  /** The next slice starts first. With none running, V8 would have to list all its code again. */
  #cut(): Profiler.Profile | undefined {
    const last = this.#title;
    this.#slices++;
    inspector.profile(this.#title);
    this.#finished = undefined;
    inspector.profileEnd(last);
    return this.#finished;
  }
}

/** Inline executors share a thread, and so this. */
export const sampler = new Sampler();
