// Every call opens with the same exchange, whatever its operator, so members that disagree still hear each other.
// Small values ride along, and then the call needs no other message.

import { GroupError, nameMembers } from "../error.js";
import type { Message } from "../mesh/inbox.js";
import type { Lane } from "../mesh/lane.js";
import { Kind } from "../mesh/link.js";
import { at } from "../settings.js";
import type { Plan } from "./plan.js";

/** Values ride along while all members' together stay under this. */
const INLINE_BYTES = 2 ** 15;
/** An entry is its length (4 bytes), state (1), the length of its text (4), the text, and then its messages. */
const TEXT_LENGTH_START = 5;
const TEXT_START = 9;
/** A message is its form (1 byte), length (4) and bytes. */
const MESSAGE_HEADER_BYTES = 5;

const State = { Inline: 0, Withheld: 1, Partial: 2, Refused: 3 } as const;

function writeEntry(state: number, text: string, messages: readonly Message[]): Buffer {
  const textLength = Buffer.byteLength(text);
  let offset = TEXT_START + textLength;
  const entry = Buffer.allocUnsafe(offset + weigh(messages));
  entry.writeUInt32LE(entry.length);
  entry[4] = state;
  entry.writeUInt32LE(textLength, TEXT_LENGTH_START);
  entry.write(text, TEXT_START);
  for (const { form, bytes } of messages) {
    entry[offset] = form;
    entry.writeUInt32LE(bytes.length, offset + 1);
    entry.set(bytes, offset + MESSAGE_HEADER_BYTES);
    offset += MESSAGE_HEADER_BYTES + bytes.length;
  }
  return entry;
}

const weigh = (messages: readonly Message[]): number =>
  messages.reduce((total, { bytes }) => total + MESSAGE_HEADER_BYTES + bytes.length, 0);
const textEnd = (entry: Buffer): number => TEXT_START + entry.readUInt32LE(TEXT_LENGTH_START);
const textOf = (entry: Buffer): string => entry.toString("utf8", TEXT_START, textEnd(entry));

function messagesOf(entry: Buffer): Message[] {
  const messages: Message[] = [];
  for (let offset = textEnd(entry); offset < entry.length; ) {
    const start = offset + MESSAGE_HEADER_BYTES;
    const end = start + entry.readUInt32LE(offset + 1);
    messages.push({ form: entry.readUInt8(offset), bytes: entry.subarray(start, end) });
    offset = end;
  }
  return messages;
}

/** What a member says of its call: how it describes it, and its values if they are few enough. */
export function entryFor(lane: Lane, { signature, partial, small }: Plan<unknown>): Buffer {
  if (partial) return writeEntry(State.Partial, signature, []);
  const messages = small?.messages;
  const inline = messages !== undefined && weigh(messages) * lane.size <= INLINE_BYTES;
  return writeEntry(inline ? State.Inline : State.Withheld, signature, inline ? messages : []);
}

/** What a member says instead when it cannot make its call. */
export const refusalFor = (reason: string): Buffer => writeEntry(State.Refused, reason, []);

/** Bruck's allgather: ⌈log₂ size⌉ steps for any size. Returns every member's entry, by position. */
export async function exchangeEntries(lane: Lane, own: Buffer): Promise<Buffer[]> {
  const { position, size } = lane;
  const held = [own];
  for (let distance = 1; distance < size; distance *= 2) {
    lane.sendParts((position + size - distance) % size, Kind.Opening, 0, held.slice(0, size - distance));
    // Frames of this kind are always read into Buffers.
    const bytes = (await lane.receive((position + distance) % size)).bytes as Buffer;
    for (let start = 0; start < bytes.length; ) {
      const end = start + bytes.readUInt32LE(start);
      held.push(bytes.subarray(start, end));
      start = end;
    }
  }
  return held.map((_, member) => at(held, (member + size - position) % size));
}

/** Compares bytes, since decoding every member's text would cost more than the rest of a small call. */
function saysTheSame(entry: Buffer, other: Buffer): boolean {
  for (let offset = TEXT_LENGTH_START, end = textEnd(entry); offset < end; offset++) {
    if (entry[offset] !== other[offset]) return false;
  }
  return true;
}

/** Why the call cannot go on. Every member has the same entries, and so comes to the same answer. */
export function objectionTo(lane: Lane, entries: readonly Buffer[], cause: unknown): GroupError | undefined {
  const refused = entries.findIndex((entry) => entry[4] === State.Refused);
  if (refused >= 0) {
    const rank = at(lane.members, refused);
    const message = `Call ${lane.started} cannot be made by member ${rank}: ${textOf(at(entries, refused))}`;
    return new GroupError("INVALID_ARGUMENT", message, [rank], cause === undefined ? undefined : { cause });
  }
  if (entries.every((entry) => saysTheSame(entry, at(entries, 0)))) return undefined;
  const texts = entries.map(textOf);
  const full = texts.find((_, position) => at(entries, position)[4] !== State.Partial) ?? texts.toSorted().at(-1);
  const agrees = (text: string, position: number) =>
    text === full || (at(entries, position)[4] === State.Partial && full?.startsWith(text));
  if (texts.every(agrees)) return undefined;
  const camps = new Map<string, number[]>();
  for (const [position, said] of texts.entries()) {
    const text = full && agrees(said, position) ? full : said;
    camps.set(text, [...(camps.get(text) ?? []), at(lane.members, position)]);
  }
  const calls = [...camps].map(([text, ranks]) => `${nameMembers(ranks)} called ${text}`).join("; ");
  const [, ...minorities] = [...camps.values()].sort((a, b) => b.length - a.length);
  const message = `Members disagree in call ${lane.started}: ${calls}. All must make the same calls in the same order.`;
  return new GroupError("CALLS_DISAGREE", message, minorities.flat());
}

/** Each member's messages, if they all rode along. */
export const inlineMessages = (entries: readonly Buffer[]): Message[][] | undefined =>
  entries.every((entry) => entry[4] === State.Inline) ? entries.map(messagesOf) : undefined;
