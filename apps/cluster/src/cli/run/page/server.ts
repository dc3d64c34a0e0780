import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { MessagePort } from "node:worker_threads";
import { createSecret, isSameSecret, watchStrangers } from "@heddle/transport";
import { emptyPage } from "./html.js";

const MAX_VIEWERS = 32;
const CLOCK_EVERY_MS = 1000;

const HEADERS = {
  "cache-control": "no-store",
  // The page carries the rest of its policy, which so holds in a file too.
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export interface Start {
  /** A `Run`. */
  readonly json: string;
  /** How many pages are open, for an exit to wait on. */
  readonly viewers: Int32Array;
}

export interface Telling {
  readonly json: string;
  readonly isLast: boolean;
}

/** Serves the page, which holds no data, to anyone on this machine, and the run to whoever has the link's secret. */
export async function servePage({ json, viewers }: Start, driver: MessagePort): Promise<void> {
  const [page, secret] = [emptyPage(), createSecret()];
  let latest: Telling = { json, isLast: false };
  /** What each open page was last sent. */
  const sent = new Map<ServerResponse, Telling | undefined>();

  function send(response: ServerResponse): void {
    // One that is behind gets the latest once it has caught up.
    if (response.writableNeedDrain || response.writableEnded) return;
    response.write(`{"now":${Date.now()}${sent.get(response) === latest ? "" : `,"run":${latest.json}`}}\n`);
    sent.set(response, latest);
    if (latest.isLast) response.end();
  }

  function count(): void {
    Atomics.store(viewers, 0, sent.size);
    Atomics.notify(viewers, 0);
  }

  function answer({ method, url, headers, socket }: IncomingMessage, response: ServerResponse): void {
    const start = (status: number, type = "text/plain") =>
      response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` });
    if (method === "GET" && url === "/") start(200, "text/html").end(page);
    else if (method !== "GET" || url !== "/run") start(404).end("There is no such page.");
    else if (!isSameSecret(headers.authorization ?? "", `Bearer ${secret}`))
      start(401).end("This page needs the whole link that heddle run printed.");
    else if (sent.size >= MAX_VIEWERS) start(429).end(`This run has ${MAX_VIEWERS} pages open. Close one.`);
    else {
      strangers.admit(socket);
      start(200, "application/x-ndjson")
        .on("drain", () => sent.get(response) !== latest && send(response))
        .on("close", () => sent.delete(response) && count());
      sent.set(response, undefined);
      count();
      send(response);
    }
  }

  const server = createServer(answer);
  const strangers = watchStrangers(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const sendAll = () => [...sent.keys()].forEach(send);
  setInterval(sendAll, CLOCK_EVERY_MS);
  driver.on("message", (telling: Telling) => {
    latest = telling;
    sendAll();
  });
  // A browser sends the fragment nowhere.
  driver.postMessage(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#secret=${secret}`);
}
