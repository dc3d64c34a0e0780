// One file of an entry: what was made of a run of a share's records.
import { type Columns, type Findings, recordsOf } from "@heddle/storage/internal";
import { ByteReader, ByteWriter } from "../../records/columns/bytes.js";
import type { Keeper } from "./keeper.js";

/** Batches of fewer records than this are slow to read, and are joined. */
const FEW_RECORDS = 128;
const JOINED_RECORDS = 4096;

/** An encoded batch. */
export interface Frame {
  readonly bytes: Uint8Array;
  readonly length: number;
}

/** Bad records, with the position of their ledger among the operator's. */
export type Noted = readonly [ledger: number, findings: Findings];

export interface Segment {
  readonly from: number;
  readonly to: number;
  /** The files that hold its first frames, where one would have been too large. */
  readonly parts: readonly string[];
  readonly noted: readonly Noted[];
  readonly frames: readonly Frame[];
}

export function encodeSegment({ frames, ...head }: Segment): Uint8Array {
  const out = new ByteWriter(frames.reduce((bytes, frame) => bytes + frame.bytes.length + 16, 1024));
  out.text(JSON.stringify({ ...head, lengths: frames.map(({ length }) => length) }));
  for (const { bytes } of frames) out.blob(bytes);
  return out.written;
}

export function decodeSegment(bytes: Uint8Array): Segment {
  const input = new ByteReader(bytes);
  const { lengths, ...head }: Omit<Segment, "frames"> & { lengths: number[] } = JSON.parse(input.text());
  return { ...head, frames: lengths.map((length) => ({ length, bytes: input.blob() })) };
}

/** A batch as the steps that follow take it best. */
export const batchOf = (columns: Columns) => (columns.length < FEW_RECORDS ? recordsOf(columns) : columns);

export function joinFrames(keeper: Keeper, frames: readonly Frame[]): readonly Frame[] {
  const total = frames.reduce((count, { length }) => count + length, 0);
  if (frames.length < 2 || total >= FEW_RECORDS * frames.length) return frames;
  const records = frames.flatMap(({ bytes }) => recordsOf(keeper.decode(bytes)));
  const joined: Frame[] = [];
  for (let first = 0; first < total; first += JOINED_RECORDS) {
    const some = records.slice(first, first + JOINED_RECORDS);
    const bytes = keeper.encode(some);
    if (!bytes) return frames;
    joined.push({ bytes, length: some.length });
  }
  return joined;
}
