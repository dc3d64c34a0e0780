import * as pb from "../../gen/hdfs.js";
import { ask, type Datanode, type Datanodes, OPERATIONS } from "./datanodes.js";
import type { LocatedBlock } from "./layouts.js";
import { Fault, type Link } from "./link.js";
import { receivePacket } from "./packets.js";

const ALL_WELL = pb.ClientReadStatus.encodeDelimited({ status: pb.Status.CHECKSUM_OK }).finish();

/** A range of one copy of a block. */
export interface Replica {
  readonly block: LocatedBlock;
  readonly datanode: Datanode;
  readonly start: number;
  readonly end: number;
}

/** Yields only bytes that match their sums, each chunk valid until the next is asked for, and throws only a `Fault`. */
export async function* readReplica(
  datanodes: Datanodes,
  clientName: string,
  { block, datanode, start, end }: Replica,
): AsyncGenerator<Buffer> {
  const header = { baseHeader: { block: block.b, token: block.blockToken }, clientName };
  const open = async (link: Link) => {
    const request = pb.OpReadBlock.encodeDelimited({ header, offset: start, len: end - start });
    return { link, info: (await ask(link, OPERATIONS.read, request)).readOpChecksumInfo };
  };
  const afresh = () => open(datanodes.dial(datanode));
  const kept = datanodes.kept(datanode);
  const { link, info } = await (kept
    ? open(kept).catch((fault: Fault) => (fault.kind === "broken" ? afresh() : Promise.reject(fault)))
    : afresh());

  let isKept = false;
  try {
    // Whole chunks are sent, so that they can be checked.
    let offset = Number(info?.chunkOffset);
    if (!info || !(offset <= start && start < offset + info.checksum.bytesPerChecksum))
      throw new Fault("broken", `it did not start at byte ${start} of the block`);
    while (offset < end) {
      const { data, isCorrupt } = await receivePacket(link, info.checksum, offset);
      let wanted = data.subarray(Math.max(0, start - offset), end - offset);
      offset += data.length;
      if (offset >= end) {
        // A reader that has all its bytes does not come back, so the link is readied for another beforehand.
        wanted = Buffer.from(wanted);
        isKept = await receivePacket(link, info.checksum, offset).then(
          (last) => last.data.length === 0 && !last.isCorrupt,
          () => false,
        );
        if (isKept) link.send(ALL_WELL);
        if (isKept) datanodes.keep(datanode, link);
      }
      if (wanted.length > 0) yield wanted;
      if (isCorrupt) throw new Fault("corrupt", `its copy fails the checksum at byte ${offset} of the block`);
      if (data.length === 0) throw new Fault("refused", `its copy ends at byte ${offset} of the block`);
    }
  } finally {
    if (!isKept) link.close();
  }
}
