// A reply whose size grows with the cluster is made as it is read, a slice in each of its caller's turns.
import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import type { Sliced } from "@heddle/manager";
import type { FastifyReply, FastifyRequest } from "fastify";
import { STALLED_AFTER_MS } from "./admission.js";
import { slice } from "./turns.js";

const CHUNK_LENGTH = 128 * 1024;
/** Stands in JSON for a list that is still to be written. No user's text can hold it. */
const GAP = randomUUID();

/** Those that the `JSON.stringify` under way has met. */
const gaps: Iterable<unknown>[] = [];

/** Does work for a request in its caller's turns. */
export async function inSlices<Result>({ server, account, socket }: FastifyRequest, work: Sliced<Result>) {
  const { result } = await server.gate.turns.finish(account, work, () => !socket.destroyed);
  if (result === undefined) throw new HeddleError("CONNECTION_CLOSED", "The connection was closed.");
  return result;
}

/** As `items.map(report)`, for `sendJson` alone, which makes each row only as it writes it. An undefined one is left out. */
export function later<Item, Row = Item>(
  items: readonly Item[],
  report: (item: Item) => Row = (item) => item as never,
): Row[] {
  function* rows() {
    for (const item of items) yield report(item);
  }
  return { toJSON: () => gaps.push(rows()) && GAP } as never;
}

function* partsOf(value: unknown): Generator<string> {
  const json = JSON.stringify(value);
  const lists = gaps.splice(0);
  for (const [index, text] of (lists.length > 0 ? json.split(`"${GAP}"`) : [json]).entries()) {
    yield text;
    const list = lists[index];
    if (!list) return;
    let before = "[";
    for (const row of list) {
      if (row === undefined) continue;
      yield before;
      yield* partsOf(row);
      before = ",";
    }
    yield before === "[" ? "[]" : "]";
  }
}

/** Its type lets a route's schema check the value. */
export const sendJson = <Value>(reply: FastifyReply, value: Value): Value =>
  sendText(reply, "application/json; charset=utf-8", partsOf(value));

export function sendText(reply: FastifyReply, type: string, parts: Iterator<string>): never {
  const { account, server, socket } = reply.request;
  function nextChunk() {
    let length = 0;
    const { items, isLast } = slice(parts, (part) => {
      length += part.length;
      return length >= CHUNK_LENGTH;
    });
    return { text: items.join(""), isLast };
  }
  let chunk = nextChunk();
  if (chunk.isLast) return reply.type(type).send(chunk.text) as never;

  // Each keeps what it is made from in memory, for as long as its reader takes.
  account.checkRoom("long replies under way");
  server.gate.untilAnswered(reply.raw, account.hold("long replies under way"));
  socket.setTimeout(STALLED_AFTER_MS);
  async function* chunks() {
    yield chunk.text;
    while (!chunk.isLast) {
      // One chunk in each turn of the event loop, since a commit takes a dozen turns and would wait out a slice in each.
      await setImmediate();
      chunk = await server.gate.turns.take(account, nextChunk);
      yield chunk.text;
    }
  }
  return reply.type(type).send(Readable.from(chunks(), { objectMode: false })) as never;
}
