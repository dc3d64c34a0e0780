import type { Readable } from "node:stream";
import protobuf, { type Reader, type Writer } from "protobufjs/minimal.js";

/** Hadoop's own bound. It also tells a port that speaks HTTP, whose first four bytes are a far larger number. */
const MOST_FRAME_BYTES = 128 * 2 ** 20;

/** A frame is its length, and then messages that each have a length of their own. */
export function frameOf(messages: readonly Writer[]): Uint8Array {
  const writer = protobuf.Writer.create().fixed32(0);
  for (const message of messages) writer.bytes(message.finish());
  const frame = writer.finish();
  new DataView(frame.buffer, frame.byteOffset).setUint32(0, frame.length - 4);
  return frame;
}

/** Calls `onFrame` with each frame of a stream, which is destroyed if it holds anything else or `onFrame` throws. */
export function readFrames(stream: Readable, onFrame: (frame: Reader) => void): void {
  let length: number | undefined;
  stream.on("readable", () => {
    try {
      for (let bytes: Buffer | null = stream.read(length ?? 4); bytes; bytes = stream.read(length ?? 4)) {
        if (bytes.length < (length ?? 4)) throw new Error("it closed the connection in the middle of an answer");
        if (length !== undefined) onFrame(protobuf.Reader.create(bytes));
        length = length === undefined ? bytes.readUInt32BE() : undefined;
        if (length === 0 || Number(length) > MOST_FRAME_BYTES)
          throw new Error("it does not speak Hadoop's RPC, and may be a web port");
      }
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
}
