import { HeddleError } from "@heddle/base";
import * as pb from "../../gen/hdfs.js";
import { ask, type Datanode, type Datanodes, describeFaults, OPERATIONS } from "./datanodes.js";
import type { LocatedBlock } from "./layouts.js";
import { Fault, type Link } from "./link.js";
import { type Member, membersOf, type OpenFile, recruit, targetsOf } from "./members.js";
import type { Namenode } from "./namenode.js";
import { headOf } from "./packets.js";
import type { Shape } from "./settings.js";

const Stage = pb.OpWriteBlock.BlockConstructionStage;

/** So much may be on its way, and is held in case it must be sent again. Hadoop's client allows as much. */
const WINDOW_BYTES = 5 * 2 ** 20;
/** A slow writer may take hours to fill the window, and must learn of one death before the next. */
const OVERDUE_MS = 1000;
/** While nothing is acknowledged: how often a datanode may hang up and stay, and how many others are sought. */
const MOST_TRIES = 3;
const HEARTBEAT = -1;
const NOTHING = Buffer.alloc(0);

interface Packet {
  readonly seqno: number;
  readonly head: Buffer;
  readonly data: Buffer;
  readonly sentAt: number;
}

/**
 * Writes one block through a chain of datanodes. When one fails, the others take the block under a new generation stamp,
 * which makes the failed one's copy stale, and what they had not acknowledged is sent again. Once no more than half
 * of the copies are left, a new datanode joins them.
 */
export class Pipeline {
  /** Those that were dropped, and why. */
  readonly faults = new Map<Datanode, Fault>();
  /** How many bytes have been given to `send`. */
  length = 0;
  /** Its `numBytes` is what every member has acknowledged. */
  #block: pb.ExtendedBlock.$Properties & { numBytes: number };
  #token: pb.Token.$Properties;
  readonly #members: Member[];
  readonly #unacknowledged: Packet[] = [];
  #link!: Link;
  #heartbeat: NodeJS.Timeout | undefined;
  #nextSeqno = 0;
  #waitingSince = 0;
  #isEnding = false;
  /** Both count from the last acknowledgement. */
  #hangUps = 0;
  #searches = 0;

  constructor(
    private readonly namenode: Namenode,
    private readonly datanodes: Datanodes,
    private readonly shape: Shape,
    private readonly file: OpenFile,
    located: LocatedBlock,
    /** Is given back the memory of each packet that has been acknowledged. */
    private readonly release: (data: Buffer) => void,
  ) {
    this.#block = { ...located.b, numBytes: 0 };
    this.#token = located.blockToken;
    this.#members = membersOf(located);
  }

  /** False if a datanode has failed. The block must then be abandoned. */
  async open(): Promise<boolean> {
    const fault = await this.#connect(Stage.PIPELINE_SETUP_CREATE, 0);
    if (fault) this.#drop(fault);
    else for (const { datanode } of this.#members) this.datanodes.acquit(datanode);
    return !fault;
  }

  /** Only the last data of a file may end inside a chunk. */
  async send(data: Buffer): Promise<void> {
    this.#send(data, {});
    const due = performance.now() - OVERDUE_MS;
    const isOverdue = () => (this.#unacknowledged[0]?.sentAt ?? due) < due;
    await this.#settle(() => this.length - this.#block.numBytes <= WINDOW_BYTES && !isOverdue());
  }

  /** Gives the block as the namenode must be told of it. */
  async finish(syncBlock: boolean): Promise<pb.ExtendedBlock.$Properties> {
    const isAllAcknowledged = () => this.#unacknowledged.length === 0;
    await this.#settle(isAllAcknowledged);
    clearInterval(this.#heartbeat);
    this.#isEnding = true;
    this.#send(NOTHING, { lastPacketInBlock: true, syncBlock });
    await this.#settle(isAllAcknowledged);
    this.close();
    return this.#block;
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#link.close();
  }

  #send(data: Buffer, flags: { lastPacketInBlock?: true; syncBlock?: boolean }): void {
    const seqno = this.#nextSeqno++;
    const header = { offsetInBlock: this.length, seqno, lastPacketInBlock: false, ...flags };
    const head = headOf(header, this.shape.checksum, data);
    this.length += data.length;
    this.#unacknowledged.push({ seqno, head, data, sentAt: performance.now() });
    this.#link.send(head, data);
  }

  /** Acknowledgements are small, so they wait in the socket until they are needed. */
  async #settle(isSettled: () => boolean): Promise<void> {
    while (!isSettled()) await this.#acknowledge().catch((fault: Fault) => this.#recover(fault));
  }

  async #acknowledge(): Promise<void> {
    this.#waitingSince = performance.now();
    const { seqno, reply } = await this.#link.message(pb.PipelineAck);
    const culprit = reply.findLastIndex((status) => status !== pb.Status.SUCCESS);
    if (culprit >= 0) throw new Fault("refused", `it answered ${pb.Status[reply[culprit] as pb.Status]}`, culprit);
    if (Number(seqno) === HEARTBEAT) return;
    const [packet] = this.#unacknowledged;
    if (packet?.seqno !== Number(seqno)) throw new Fault("refused", `it acknowledged packet ${seqno} out of turn`);
    this.#unacknowledged.shift();
    this.#block.numBytes += packet.data.length;
    this.#hangUps = 0;
    this.#searches = 0;
    if (packet.data.length > 0) this.release(packet.data);
  }

  async #recover(first: Fault): Promise<void> {
    const { clientName } = this.namenode;
    const oldBlock = this.#block;
    const stage = this.#isEnding ? Stage.PIPELINE_CLOSE_RECOVERY : Stage.PIPELINE_SETUP_STREAMING_RECOVERY;
    this.close();
    for (let fault: Fault | undefined = first; fault; ) {
      // Healthy datanodes hang up on a writer whose thread was too busy for heartbeats. A dead one fails again at once.
      if (fault.kind !== "broken" || ++this.#hangUps > MOST_TRIES) await this.#replace(fault);
      const { block } = await this.namenode.call("updateBlockForPipeline", { block: oldBlock, clientName });
      this.#token = block.blockToken;
      fault = await this.#connect(stage, block.b.generationStamp);
      if (!fault) this.#block = { ...oldBlock, generationStamp: block.b.generationStamp };
    }
    const newNodes = this.#members.map(({ datanode }) => datanode.id);
    const storageIDs = this.#members.map(({ storageId }) => storageId);
    await this.namenode.call("updatePipeline", { clientName, oldBlock, newBlock: this.#block, newNodes, storageIDs });
    // At that stage, the datanodes finish the block as they take it.
    if (this.#isEnding) this.#unacknowledged.length = 0;
    for (const { head, data } of this.#unacknowledged) this.#link.send(head, data);
  }

  async #replace(fault: Fault): Promise<void> {
    const { namenode, datanodes } = this;
    this.#drop(fault);
    this.#hangUps = 0;
    if (this.#members.length === 0) {
      const message = `Every datanode of a block failed: ${describeFaults(this.faults)}. Their logs may have the reason.`;
      throw new HeddleError("HADOOP_UNAVAILABLE", message);
    }
    if (this.#members.length > this.shape.replication / 2 || ++this.#searches > MOST_TRIES) return;
    const added = await recruit({ namenode, datanodes }, this.file, this.#block, this.#members);
    if (added) this.#members.push(added);
  }

  #drop(fault: Fault): void {
    const culprit = Math.min(fault.culprit, this.#members.length - 1);
    for (const { datanode } of this.#members.splice(culprit, 1)) {
      this.faults.set(datanode, fault);
      this.datanodes.suspect(datanode, this.#waitingSince);
    }
  }

  async #connect(
    stage: pb.OpWriteBlock.BlockConstructionStage,
    latestGenerationStamp: pb.ExtendedBlock["generationStamp"],
  ): Promise<Fault | undefined> {
    const [first, ...rest] = this.#members;
    if (!first) return new Fault("refused", "the namenode named none");
    const { blockSize, checksum } = this.shape;
    const { timeoutMs } = this.datanodes;
    const pipeline = this.#members.map(({ datanode }) => datanode);
    // Datanodes set aside room for the size that they are given.
    const baseHeader = { block: { ...this.#block, numBytes: blockSize }, token: this.#token };
    const request = pb.OpWriteBlock.encodeDelimited({
      header: { baseHeader, clientName: this.namenode.clientName },
      stage,
      latestGenerationStamp,
      minBytesRcvd: this.#block.numBytes,
      maxBytesRcvd: this.length,
      requestedChecksum: checksum,
      pipelineSize: pipeline.length,
      storageType: first.storageType,
      storageId: first.storageId,
      ...targetsOf(rest),
    });
    const link = this.datanodes.dial(first.datanode, this.datanodes.timeoutFor(pipeline.length));
    this.#link = link;
    this.#waitingSince = performance.now();
    try {
      await ask(link, OPERATIONS.write, request, pipeline);
    } catch (fault) {
      return fault as Fault;
    }
    const heartbeat = headOf({ offsetInBlock: 0, seqno: HEARTBEAT, lastPacketInBlock: false }, checksum, NOTHING);
    if (!this.#isEnding) this.#heartbeat = setInterval(() => link.send(heartbeat), timeoutMs / 2).unref();
    return undefined;
  }
}
