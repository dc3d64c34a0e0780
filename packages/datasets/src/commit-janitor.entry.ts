// Settles the commit of a driver that has died, once standard input closes.
import { json } from "node:stream/consumers";
import type { Orders } from "./output/commit/janitor.js";

const orders = (await json(process.stdin)) as Orders;
// Loaded only now, since this process is nearly always dismissed.
await (await import("./output/commit/janitor.js")).sweep(orders);
