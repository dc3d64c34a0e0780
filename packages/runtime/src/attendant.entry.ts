// The executor's second thread.

import { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { hasCode } from "@heddle/base";
import { attend } from "./executor/attendant.js";
import { sayWhy, vanish } from "./executor/vanish.js";
import type { Ticket } from "./ticket.js";

const MAIN_THREAD_GRACE_MS = 3000;

const {
  ticket,
  scratch,
  endsWithStdin,
  free,
}: { ticket: Ticket; scratch: string; endsWithStdin: boolean; free: Int32Array } = workerData;

// A listener keeps the thread alive, which the attendant's own sockets do not.
parentPort?.on("message", () => {});
if (endsWithStdin) {
  new Socket({ fd: 0, writable: false })
    .on("error", () => {})
    .on("close", () => vanish(scratch))
    .resume();
}
try {
  const { filesUrl, dismissed } = await attend(ticket, scratch, () => Atomics.exchange(free, 0, 0) === 1);
  parentPort?.postMessage(filesUrl);
  await dismissed;
} catch (error) {
  // The main thread dials too, and only it can choose the exit status that says so. But it may have got through just
  // before the driver died, and be stuck in a task.
  if (hasCode(error, "DRIVER_UNREACHABLE")) await setTimeout(MAIN_THREAD_GRACE_MS);
  sayWhy(error);
}
vanish(scratch);
