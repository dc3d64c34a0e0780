import { Socket } from "node:net";
import { STANDBY_DESCRIPTOR } from "../ticket.js";

/** Waits for the variables that a standby was started without. If the driver has gone instead, the process ends. */
export async function awaitRequest(): Promise<void> {
  let text = "";
  for await (const chunk of new Socket({ fd: STANDBY_DESCRIPTOR, writable: false }).setEncoding("utf8")) {
    text += chunk;
    // The pipe's end may come much later, since a busy driver closes it only when its event loop next turns.
    if (text.endsWith("\n")) return void Object.assign(process.env, JSON.parse(text));
  }
  process.exit();
}
