import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { HeddleError, messageOf } from "@heddle/base";
import type { Run } from "@heddle/client/dashboard";
import { RUN_PAGE_ENTRY } from "../../../own-packages.js";
import type { Outlet } from "./pacer.js";
import type { Start, Telling } from "./server.js";

/** How long an exit waits for open pages to be sent the end, which on loopback takes a few milliseconds. */
const LAST_WORD_MS = 500;

/** Serves the page from another thread, which answers whatever the script is doing and ends with the process. */
export async function serveLive(first: Run): Promise<Outlet> {
  const viewers = new Int32Array(new SharedArrayBuffer(4));
  const workerData: Start = { json: JSON.stringify(first), viewers };
  // Without the job's flags and NODE_OPTIONS, so that its preloads do not run a second time.
  const thread = new Worker(RUN_PAGE_ENTRY, { workerData, execArgv: [], env: {} });
  const [link] = await once(thread, "message").catch((cause) => {
    throw new HeddleError("UI_FAILED", `Cannot serve the job's page (${messageOf(cause)}). Try --report FILE.html.`);
  });
  thread.on("error", (error) => console.error(`heddle: The job goes on without its page: ${messageOf(error)}`));
  thread.unref();
  console.error(`heddle: The job's page is at ${link}`);

  const tell = (run: Run, isLast: boolean) =>
    thread.postMessage({ json: JSON.stringify(run), isLast } satisfies Telling);
  return {
    everyMs: 250,
    update: (run) => tell(run, false),
    finish(run) {
      tell(run, true);
      const until = performance.now() + LAST_WORD_MS;
      for (let open = Atomics.load(viewers, 0); open > 0; open = Atomics.load(viewers, 0)) {
        if (Atomics.wait(viewers, 0, open, until - performance.now()) === "timed-out") return;
      }
    },
  };
}
