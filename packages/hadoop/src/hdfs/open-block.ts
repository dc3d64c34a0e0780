import { HeddleError, hasCode } from "@heddle/base";
import type * as pb from "../../gen/hdfs.js";
import { Configuration } from "../configuration/configuration.js";
import { isRemote } from "../error.js";
import { RpcClient } from "../rpc/client.js";
import { type Datanode, type Datanodes, describeFaults } from "./datanodes.js";
import { methodOf, type Namenode } from "./namenode.js";

export class Unmeasured extends HeddleError<"HADOOP_UNAVAILABLE"> {
  constructor(path: string, faults: ReadonlyMap<Datanode, Error>) {
    super(
      "HADOOP_UNAVAILABLE",
      `${path} is open for writing, and no datanode says how long it is: ${describeFaults(faults) || "none has its last block"}. If its writer has died, close it with \`hdfs debug recoverLease\`.`,
    );
  }
}

/** Asks the datanodes how much of an open block its whole pipeline has. */
export async function measure(
  { configuration, user }: Namenode,
  datanodes: Datanodes,
  path: string,
  { b: block, blockToken, locs }: pb.LocatedBlock.$Properties,
): Promise<number> {
  const limit = { "ipc.client.rpc-timeout.ms": `${datanodes.timeoutMs}` };
  const faults = new Map<Datanode, Error>();
  for (const datanode of datanodes.inOrder(locs ?? [])) {
    const since = performance.now();
    const rpc = new RpcClient({
      title: "The datanode",
      protocol: "org.apache.hadoop.hdfs.protocol.ClientDatanodeProtocol",
      configuration: new Configuration({ ...configuration.properties, ...limit }),
      addresses: [datanodes.addressOf(datanode, datanode.id.ipcPort)],
      identity: blockToken.identifier.length > 0 ? { token: () => blockToken } : { user },
      patience: { firstMs: 0, attempts: 1 },
    });
    try {
      const length = Number((await rpc.call(methodOf("getReplicaVisibleLength"), { block })).length);
      if (Number.isSafeInteger(length)) return length;
      // That is -1, in a field that has no sign.
      faults.set(datanode, new Error("it has restarted, and its copy waits to be recovered"));
    } catch (error) {
      if (hasCode(error, "HADOOP_UNAVAILABLE")) datanodes.suspect(datanode, since);
      faults.set(datanode, error as Error);
    } finally {
      rpc.close();
    }
  }
  const isUnknown = [...faults.values()].every((fault) => isRemote(fault, "ReplicaNotFoundException"));
  // Its writer has not reached any of them yet.
  if (isUnknown && Number(block.numBytes) === 0) return 0;
  throw new Unmeasured(path, faults);
}
