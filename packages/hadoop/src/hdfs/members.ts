import * as pb from "../../gen/hdfs.js";
import { RemoteException } from "../error.js";
import { ask, type Datanode, type Datanodes, nameOf, OPERATIONS } from "./datanodes.js";
import type { LocatedBlock } from "./layouts.js";
import type { Namenode } from "./namenode.js";

/** A datanode says nothing while it copies a block. Hadoop's client also waits as if it did so much a millisecond. */
const SLOWEST_COPY_BYTES = 2560;

/** A datanode of a pipeline, and where it keeps the block. */
export interface Member {
  readonly datanode: Datanode;
  readonly storageType: pb.StorageType;
  readonly storageId: string;
}

/** How the namenode knows a file that is being written. */
export interface OpenFile {
  readonly src: string;
  readonly fileId: pb.HdfsFileStatus["fileId"];
  readonly clientName: string;
}

export const membersOf = ({ locs, storageTypes, storageIDs }: LocatedBlock): Member[] =>
  (locs ?? []).map((datanode, at) => ({
    datanode,
    storageType: storageTypes?.[at] ?? pb.StorageType.DISK,
    storageId: storageIDs?.[at] ?? "",
  }));

/** Those to whom a datanode must pass a block on, as a request names them. */
export const targetsOf = (members: readonly Member[]) => ({
  targets: members.map(({ datanode }) => datanode),
  targetStorageTypes: members.map(({ storageType }) => storageType),
  targetStorageIds: members.map(({ storageId }) => storageId),
});

/**
 * Has a member copy what it has of a block to one more datanode. There may be none to be had, and the write then goes on
 * without. The member does not tell whether its copy arrived: that shows when the pipeline is set up.
 */
export async function recruit(
  { namenode, datanodes }: { readonly namenode: Namenode; readonly datanodes: Datanodes },
  file: OpenFile,
  block: pb.ExtendedBlock.$Properties,
  members: readonly Member[],
): Promise<Member | undefined> {
  const { targets: existings, targetStorageIds: existingStorageUuids } = targetsOf(members);
  const wanted = { blk: block, existings, existingStorageUuids, excludes: datanodes.suspects, numAdditionalNodes: 1 };
  const offer = await namenode.call("getAdditionalDatanode", { ...file, ...wanted }).catch((error) => {
    // A site can turn this off. Any other refusal comes again at the next call.
    if (!(error instanceof RemoteException)) throw error;
  });
  const names = existings.map(nameOf);
  const added = offer && membersOf(offer.block).find(({ datanode }) => !names.includes(nameOf(datanode)));
  const [source] = existings;
  if (!added || !source) return undefined;

  const header = { baseHeader: { block, token: offer.block.blockToken }, clientName: file.clientName };
  const request = pb.OpTransferBlock.encodeDelimited({ header, ...targetsOf([added]) });
  const link = datanodes.dial(source, datanodes.timeoutFor(2) + Math.ceil(Number(block.numBytes) / SLOWEST_COPY_BYTES));
  const answer = await ask(link, OPERATIONS.transfer, request).catch(() => undefined);
  link.close();
  return answer && added;
}
