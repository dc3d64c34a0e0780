// A packet is two lengths, a header, the sums of its chunks, and its data.
import { PacketHeader } from "../../gen/hdfs.js";
import { type Checksum, soundLength, sumsLength, sumsOf } from "./checksums.js";
import { decode, Fault, type Link } from "./link.js";

const LENGTHS_BYTES = 6;
/** Hadoop's own bound. */
const LARGEST_DATA = 16 * 2 ** 20;

/** All of a packet that comes before its data. */
export function headOf(
  header: Omit<PacketHeader.$Properties, "dataLen">,
  checksum: Checksum,
  data: Uint8Array,
): Buffer {
  const encoded = PacketHeader.encode({ ...header, dataLen: data.length }).finish();
  const sums = sumsOf(checksum, data);
  const lengths = Buffer.allocUnsafe(LENGTHS_BYTES);
  // The first length counts itself, but not the header.
  lengths.writeUInt32BE(4 + sums.length + data.length);
  lengths.writeUInt16BE(encoded.length, 4);
  return Buffer.concat([lengths, encoded, sums]);
}

export interface Received {
  /** Up to the first chunk that does not match its sum. It is valid until more is taken from the link. */
  readonly data: Buffer;
  readonly isCorrupt: boolean;
}

/** Reads the packet that starts at `offset` in its block. The one that ends a read has no data. */
export async function receivePacket(link: Link, checksum: Checksum, offset: number): Promise<Received> {
  const lengths = await link.take(LENGTHS_BYTES);
  const bodyLength = lengths.readUInt32BE() - 4;
  const { dataLen, offsetInBlock } = decode(PacketHeader, await link.take(lengths.readUInt16BE(4)));
  const dataStart = sumsLength(checksum, dataLen);
  if (dataLen < 0 || dataLen > LARGEST_DATA || bodyLength !== dataStart + dataLen || Number(offsetInBlock) !== offset)
    throw new Fault("broken", `it sent a packet that does not fit at byte ${offset} of the block`);
  const body = await link.take(bodyLength);
  const length = soundLength(checksum, body.subarray(dataStart), body.subarray(0, dataStart));
  return { data: body.subarray(dataStart, dataStart + length), isCorrupt: length < dataLen };
}
