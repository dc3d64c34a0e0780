// What a worker runs in the master's container of a detached job.
import { unpackJob } from "./cli/detach/unpack.js";
import { runScript } from "./cli/run/script.js";

const [archive = "", script = "", ...args] = process.argv.slice(2);
await runScript(unpackJob(archive)(script), args);
