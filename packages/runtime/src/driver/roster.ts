import { deserialize } from "node:v8";
import { HeddleError, Silence } from "@heddle/base";
import type { Channel } from "@heddle/transport";
import type { ExecutorLoss, Launcher } from "../launcher.js";
import {
  findHeir,
  HEARTBEAT_INTERVAL_MS,
  heartbeat,
  join,
  output,
  peerLost,
  pulse,
  SILENT_SECONDS,
  SILENT_TICKS,
  sampled,
} from "../protocol.js";
import { announce } from "../samples.js";
import type { ExecutorAddress } from "../service.js";
import { Executor } from "./executor.js";

/** A closed connection says nothing of the cause, so the launcher gets this long to name it. */
const UNEXPLAINED_TICKS = 3;
/** One that must hear the cause from an engine gets longer. */
const INQUIRY_TICKS = 15;
const FAILED_STARTS_PER_EXECUTOR = 3;
const LONGEST_REST_TICKS = 60;

export interface RosterEvents {
  /** An executor that has rested since its place's last failure is to be asked for. */
  wanted(id: string): void;
  /** One of the pool's own has gone, and may need replacing. */
  vacated(): void;
  joined(executor: Executor): void;
  lost(executor: Executor, loss: ExecutorLoss): void;
  /** An executor that is not replaced has ended before it joined. */
  missed(id: string, loss: ExecutorLoss): void;
  output(stream: NodeJS.WriteStream, data: Uint8Array): void;
  /** Why the pool works with fewer executors than it wants. */
  waiting(reason: string): void;
  failed(error: Error): void;
  /** What to tell a user whose executors cannot reach the driver. */
  remedy(): string;
}

interface Member {
  readonly channels: Channel[];
  replaced: boolean;
  /** The one of `channels` on which it joined. */
  tasks?: Channel;
  executor?: Executor;
  /** The other of `channels`, once that has spoken. */
  readonly attendant: Promise<Channel>;
  attends(channel: Channel): void;
  readonly heartbeats: Silence;
  /** Ticks only while it is free to answer on `tasks`, and is heard when `bytesReceived` grows. */
  readonly pulses: Silence;
  bytesReceived: number;
  wasFree?: boolean;
  closedTicks?: number;
  /** How many in a row have failed to start in its place, while others worked. */
  readonly setbacks: number;
  /** Ticks until it is asked for. */
  restTicks: number;
}

/** Which executors a pool has asked for and has: it admits them, and notices their loss. */
export class Roster {
  readonly #launcher: Launcher;
  readonly #events: RosterEvents;
  readonly #members = new Map<string, Member>();
  /** Where the files of each executor that has handed some over are. */
  readonly #heirs = new Map<string, ExecutorAddress>();
  readonly #timer = setInterval(() => this.#tick(), HEARTBEAT_INTERVAL_MS).unref();
  #lastId = 0;
  #failedStarts = 0;
  #reached = false;
  #warned = false;

  constructor(launcher: Launcher, events: RosterEvents) {
    this.#launcher = launcher;
    this.#events = events;
  }

  get executors(): Executor[] {
    return [...this.#members.values()].flatMap((member) => member.executor ?? []);
  }

  /** All that have been asked for and have not gone, oldest first. */
  get places() {
    return Array.from(this.#members, ([id, { executor, replaced }]) => {
      return { id, isJoined: executor !== undefined, isBorrowed: !replaced };
    });
  }

  /** Makes room for one more executor, and returns its id. Unless `replaced`, its loss is final. */
  enrol(replaced = true, setbacks = 0): string {
    const id = String(++this.#lastId);
    const restTicks = Math.min(LONGEST_REST_TICKS, 2 ** setbacks - 1);
    const unheard = { heartbeats: new Silence(SILENT_TICKS), pulses: new Silence(SILENT_TICKS), bytesReceived: 0 };
    let attends: Member["attends"] = () => {};
    const attendant = new Promise<Channel>((resolve) => (attends = resolve));
    this.#members.set(id, { ...unheard, channels: [], replaced, setbacks, restTicks, attendant, attends });
    return id;
  }

  isBorrowed(id: string): boolean {
    return this.#members.get(id)?.replaced === false;
  }

  /** Makes a borrowed executor one of the pool's own. */
  adopt(id: string): void {
    const member = this.#members.get(id);
    if (member) member.replaced = true;
  }

  isConnected(id: string): boolean {
    return this.#members.has(id) && this.#members.get(id)?.closedTicks === undefined;
  }

  /** Takes one of an executor's two connections: its tasks', or its attendant's. */
  admit(id: string, channel: Channel): void {
    const member = this.#members.get(id);
    if (!member) {
      channel.destroy();
      return;
    }
    member.channels.push(channel);
    channel.keepAlive(false);
    channel.serve(heartbeat, ({ wasFree }) => {
      member.attends(channel);
      member.heartbeats.heard();
      member.wasFree ||= wasFree;
    });
    channel.serve(pulse, () => {});
    channel.serve(sampled, ({ value }) => announce({ kind: "sampled", executor: id, samples: deserialize(value) }));
    channel.serve(findHeir, ({ id }) => ({ heir: this.#heirs.get(id) }));
    channel.serve(output, ({ stderr, data }) => this.#events.output(stderr ? process.stderr : process.stdout, data));
    channel.serve(join, ({ host }) => {
      this.#failedStarts = 0;
      this.#reached = true;
      this.#warned = false;
      channel.batchesCalls = true;
      member.tasks = channel;
      member.executor = new Executor(id, host, this.#launcher.sharesPackages ?? false, {
        tasks: channel,
        attendant: member.attendant,
        bequeath: (heir) => this.#heirs.set(id, heir),
      });
      this.#launcher.joined?.(id);
      this.#events.joined(member.executor);
      void channel.closed.then(() => {
        this.#announceLoss(id);
        if (this.#members.has(id)) this.#launcher.disconnected?.(id);
      });
    });
    void channel.closed.then(() => (member.closedTicks ??= 0));
  }

  /** Ends an executor or withdraws its request, and hears nothing more from it. False if it has gone already. */
  dismiss(id: string): boolean {
    const member = this.#members.get(id);
    if (!member) return false;
    this.#members.delete(id);
    this.#launcher.release(id);
    for (const channel of member.channels) channel.destroy();
    return true;
  }

  /** Gives an executor up as lost. */
  drop(id: string, loss: ExecutorLoss): void {
    const member = this.#members.get(id);
    if (!member) return;
    this.dismiss(id);
    const unreachable = loss.reason === "driver-unreachable";
    const message = unreachable ? `${loss.message} ${this.#events.remedy()}` : loss.message;
    if (member.executor) {
      // One that has joined did reach the driver, so it is a task that has exited with that status.
      this.#events.lost(member.executor, unreachable ? { ...loss, reason: "exited" } : loss);
    } else if (!member.replaced) {
      this.#events.missed(id, { ...loss, message });
    } else if (loss.reason !== "preempted" && this.#isWorking()) {
      // The fault may be one node's, so the job goes on, and the replacement is asked for less and less often.
      this.enrol(true, member.setbacks + 1);
      if (!this.#warned) this.#events.waiting(`an executor did not start, and will be asked for again: ${message}`);
      this.#warned = true;
      return;
    } else if (loss.reason !== "preempted") {
      // A wrong address does not mend itself, so while nobody has got through, one round of attempts is enough.
      this.#failedStarts += unreachable && !this.#reached ? FAILED_STARTS_PER_EXECUTOR : 1;
      if (this.#failedStarts >= FAILED_STARTS_PER_EXECUTOR * (this.#members.size + 1)) {
        this.#events.failed(
          unreachable
            ? new HeddleError("DRIVER_UNREACHABLE", message)
            : new HeddleError("EXECUTORS_FAILING", `Executors keep failing to start. The last: ${message}`),
        );
        return;
      }
    }
    if (member.replaced) this.#events.vacated();
  }

  keepAlive(enabled: boolean): void {
    if (enabled) this.#timer.ref();
    else this.#timer.unref();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#members.clear();
  }

  /** Borrowed executors do not count: only their group can use them. */
  #isWorking(): boolean {
    return [...this.#members.values()].some(({ replaced, executor }) => replaced && executor);
  }

  #announceLoss(id: string): void {
    for (const { tasks } of this.#members.values()) tasks?.notify(peerLost, { id });
  }

  #tick(): void {
    const patience = this.#launcher.disconnected ? INQUIRY_TICKS : UNEXPLAINED_TICKS;
    for (const [id, member] of [...this.#members]) {
      if (member.restTicks > 0) {
        if (--member.restTicks === 0) this.#events.wanted(id);
      } else if (member.closedTicks !== undefined && ++member.closedTicks > patience) {
        this.drop(id, { reason: "exited", message: "its connection closed" });
      } else if (member.channels.length > 0 && member.heartbeats.tick()) {
        this.drop(id, { reason: "node-lost", message: `it sent no heartbeat for ${SILENT_SECONDS} seconds` });
      } else if (!takePulse(member)) {
        this.drop(id, { reason: "node-lost", message: `its connection carried nothing for ${SILENT_SECONDS} seconds` });
      }
    }
  }
}

/** Returns whether its tasks' connection lives. Ticks that a task spent computing do not count. */
function takePulse(member: Member): boolean {
  const bytesReceived = member.tasks?.bytesReceived ?? 0;
  const isHeard = bytesReceived > member.bytesReceived;
  if (isHeard) member.pulses.heard();
  const isDead = !isHeard && member.wasFree && member.pulses.tick();
  member.bytesReceived = bytesReceived;
  member.wasFree = false;
  member.tasks?.notify(pulse, {});
  return !isDead;
}
