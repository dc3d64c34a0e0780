// A backup is gzipped JSON Lines: a heading, each record as [key, text], each file as parts [key, null, base64], and an end.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline, type Readable } from "node:stream";
import { setImmediate as yieldTurn } from "node:timers/promises";
import { createGunzip, createGzip } from "node:zlib";
import { HeddleError, messageOf } from "@heddle/base";
import { KEYS, type Write } from "@heddle/manager";
import type { Store } from "./store.js";

const HEADING = { format: "heddle-backup", version: 1 };
const END = "end";
const PART_BYTES = 768 * 1024;
const FILE_KEY = new RegExp(`^(${KEYS.archive}|${KEYS.master})(application|schedule)_\\d+_\\d+$`);

async function* entries(store: Store) {
  for await (const [key, value] of store.snapshot()) {
    if (typeof value === "string") yield [key, value];
    else
      for (let at = 0; at < value.length; at += PART_BYTES)
        yield [key, null, value.toString("base64", at, at + PART_BYTES)];
  }
}

export function encodeBackup(store: Store): Readable {
  const line = (value: unknown) => `${JSON.stringify(value)}\n`;
  async function* lines() {
    let text = line({ ...HEADING, createdAt: new Date() });
    for await (const entry of entries(store)) {
      text += line(entry);
      if (text.length < PART_BYTES) continue;
      yield text;
      text = "";
      await yieldTurn();
    }
    yield text + line(END);
  }
  return pipeline(lines, createGzip(), () => {});
}

/** Gives what a backup holds, and throws unless it is whole. */
export async function* decodeBackup(file: string): AsyncGenerator<Write> {
  const refusal = (fault: string, cause?: unknown) => new HeddleError("INVALID_BACKUP", `${file} ${fault}`, { cause });
  const notOne = "is not a whole backup. Give a file that `heddle backup` wrote.";
  let [isFirst, hasEnded] = [true, false];
  let held: { readonly key: string; readonly parts: Buffer[] } | undefined;
  try {
    for await (const line of createInterface({ input: pipeline(createReadStream(file), createGunzip(), () => {}) })) {
      const entry = JSON.parse(line);
      if (isFirst && entry.format !== HEADING.format) throw refusal(notOne);
      if (isFirst && entry.version !== HEADING.version) throw refusal("is from a newer Heddle. Use that version.");
      const [key, text, base64] = Array.isArray(entry) ? entry : [];
      if (held && held.key !== key) {
        yield [held.key, Buffer.concat(held.parts)];
        held = undefined;
      }
      if (key && FILE_KEY.test(key)) {
        held ??= { key, parts: [] };
        held.parts.push(Buffer.from(base64, "base64"));
      } else if (typeof text === "string" && !key.includes("..")) yield [key, text];
      else if (!isFirst && entry !== END) throw refusal(notOne);
      [isFirst, hasEnded] = [false, entry === END];
    }
  } catch (cause) {
    if (cause instanceof HeddleError) throw cause;
    throw refusal("syscall" in Object(cause) ? `cannot be read (${messageOf(cause)}).` : notOne, cause);
  }
  if (!hasEnded) throw refusal(notOne);
}
