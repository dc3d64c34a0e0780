// Deletes what a driver has left on Kubernetes or Slurm, once standard input closes.
import { text } from "node:stream/consumers";
import type { Estate } from "./launchers/engines/engine.js";
import { complain } from "./launchers/engines/janitor.js";

const estate: Estate = JSON.parse(process.argv[2] ?? "");
await text(process.stdin).catch(() => {});
// An engine's own timers and sockets keep no process alive.
const alive = setInterval(() => {}, 60_000);
try {
  if (estate.engine === "slurm") {
    await (await import("./launchers/slurm/reclaim.js")).reclaim(estate);
  } else {
    const [{ Api }, { reclaim }] = await Promise.all([
      import("./launchers/kubernetes/api.js"),
      import("./launchers/kubernetes/reclaim.js"),
    ]);
    await reclaim(new Api(estate), estate.application);
  }
} catch (error) {
  complain(estate, error);
}
clearInterval(alive);
