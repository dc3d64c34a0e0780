// What a worker runs in the master's container of a detached job.
import { setRunOptions } from "@heddle/runtime/options";
import { unpackJob } from "./cli/detach/unpack.js";
import { runScript } from "./cli/run/script.js";

const [archive = "", script = "", ...args] = process.argv.slice(2);
const { placeOf, options } = unpackJob(archive);
setRunOptions(options);
await runScript(placeOf(script), args);
