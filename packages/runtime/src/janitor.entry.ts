// Deletes what a driver has left on an engine, once standard input closes.
import { text } from "node:stream/consumers";
import { complain } from "./launchers/engines/janitor.js";
import type { Estate } from "./launchers/kind.js";
import { KINDS } from "./options.js";

const estate: Estate = JSON.parse(process.argv[2] ?? "");
const lastWords = await text(process.stdin).catch(() => "");
// An engine's own timers and sockets keep no process alive.
const alive = setInterval(() => {}, 60_000);
await KINDS[estate.kind]?.reclaim?.(estate, lastWords).catch((error) => complain(estate, error));
clearInterval(alive);
