// Settles the commit of a driver that has died, once standard input closes.
import { json } from "node:stream/consumers";
import { type Orders, sweep } from "./output/commit/janitor.js";

await sweep((await json(process.stdin)) as Orders);
