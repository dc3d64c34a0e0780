// The real manager, with a simulated host around it, and the connections that others have to it.
import type { CapacityConfig } from "@heddle/capacity-config";
import {
  type Calls,
  type Holder,
  Manager,
  type ManagerEvent,
  type Message,
  type Notices,
  type Reply,
  readRecords,
  type State,
  standingQueues,
} from "@heddle/manager";
import { Disk } from "./disk.js";
import type { Judge } from "./judge.js";
import type { Network, Socket } from "./network.js";
import { Process, SECOND, type World } from "./world.js";

export const LEASE_MS = 20 * SECOND;
/** Small, so that the forgetting of history is played too. */
const RETENTION = { applications: 30, containersPerApplication: 10, nodes: 5 };
const PAST = { applicationBytes: 2 ** 17 };

type Sent = Extract<Message, { session: number }>;
type Fields<All> = Omit<All, "session">;

/** One run of the manager's process. */
class Run extends Process {
  readonly manager: Manager;
  /** By the number of a session or a call. */
  readonly listeners = new Map<number, (message: Message) => void>();
  #wakeAt = Infinity;

  constructor(private readonly server: Server) {
    super(server.world, "manager");
    const records = readRecords(server.disk.records);
    const [first] = server.queues.values();
    const config = server.queues.get(standingQueues(records) ?? "") ?? first;
    this.manager = new Manager(records, { config, leaseMs: LEASE_MS, retention: RETENTION, past: PAST }, server.now);
  }

  handle(event: ManagerEvent): void {
    const { world, server } = this;
    const step = this.manager.handle(event, server.now);
    world.say("manager", event, "=>", step.messages, step.writes.length, "writes");
    server.judge.stepped(event, step, this.manager.state);
    for (const message of step.messages)
      this.listeners.get("call" in message ? message.call : message.session)?.(message);
    if (step.writes.length > 0) {
      server.disk.commit(this, step.writes, (isStored) =>
        this.handle(isStored ? { type: "stored" } : { type: "store-failed", reason: "The disk is full." }),
      );
    }
    const wakeAt = world.now + Math.max(1, step.wakeAt - server.now);
    if (wakeAt >= this.#wakeAt) return;
    this.#wakeAt = wakeAt;
    this.after(wakeAt - world.now, () => {
      if (this.#wakeAt !== wakeAt) return;
      this.#wakeAt = Infinity;
      this.handle({ type: "time-passed" });
    });
  }
}

export class Server {
  readonly world: World;
  readonly disk: Disk;
  run: Run;
  /** How far its machine's clock is off. */
  skewMs = 0;

  constructor(
    readonly network: Network,
    readonly judge: Judge,
    /** The queue files that administrators switch between, by their text. */
    readonly queues: ReadonlyMap<string, CapacityConfig>,
  ) {
    this.world = network.world;
    this.disk = new Disk(this.world, (writes) => judge.committed(writes));
    this.run = this.#start();
  }

  get now(): number {
    return this.world.now + this.skewMs;
  }

  get state(): State {
    return this.run.manager.state;
  }

  crash(silently: boolean, downMs: number): void {
    if (!this.run.isAlive) return;
    this.run.end(silently);
    this.world.at(this.world.now + downMs, () => {
      this.run = this.#start();
    });
  }

  #start(): Run {
    const run = new Run(this);
    this.judge.restarted(run.manager.state);
    run.handle({ type: "time-passed" });
    return run;
  }
}

/** A connection to the manager. Without a `kind` it is HTTP's, and no session. */
export class Connection {
  hear = (_message: Sent) => {};
  onClosed = () => {};
  readonly #run: Run;
  readonly #socket: Socket;
  readonly #session: number;
  readonly #unanswered = new Set<(code: string) => void>();

  constructor(server: Server, owner: Process, opening?: { kind: "driver" | "worker"; holder: Holder }) {
    const [run, session] = [server.run, server.world.number()];
    const socket = server.network.connect(owner, run);
    [this.#run, this.#socket, this.#session] = [run, socket, session];
    socket.onClosed = () => {
      for (const refuse of this.#unanswered) refuse("CONNECTION_CLOSED");
      this.onClosed();
    };
    if (!opening) return;
    socket.send(() => {
      run.listeners.set(session, (message) => {
        if (message.type !== "close") socket.peer.send(() => this.hear(message as Sent));
        else if (message.abrupt) socket.peer.reset(SECOND);
        else socket.peer.close();
      });
      socket.peer.onClosed = () => {
        run.listeners.delete(session);
        run.handle({ type: "disconnected", session });
      };
      run.handle({ type: "connected", session, ...opening });
    });
  }

  get isOpen(): boolean {
    return this.#socket.isOpen;
  }

  /** `onHeard` is for heartbeats and probes, which the host answers itself. */
  tell<Type extends keyof Notices>(type: Type, fields: Fields<Notices[Type]>, onHeard?: () => void): void {
    this.#socket.send(() => {
      this.#run.handle({ ...fields, type, session: this.#session } as ManagerEvent);
      if (onHeard) this.#socket.peer.send(onHeard);
    });
  }

  ask<Type extends keyof Calls>(
    type: Type,
    fields: Fields<Calls[Type][0]>,
    onReply: (reply: Reply<Type>) => void = () => {},
    onRefusal: (code: string) => void = () => {},
  ): void {
    const refuse = (code: string) => this.#unanswered.delete(refuse) && onRefusal(code);
    this.#unanswered.add(refuse);
    if (!this.isOpen) this.#socket.owner.after(0, () => refuse("CONNECTION_CLOSED"));
    this.#socket.send(() => {
      const call = this.#run.world.number();
      this.#run.listeners.set(call, (message) => {
        this.#run.listeners.delete(call);
        // A copy, as the wire would make, since the manager goes on changing its own records.
        const copy = structuredClone(message);
        this.#socket.peer.send(() => {
          if (copy.type === "refusal") refuse(copy.code);
          else if (copy.type === "reply" && this.#unanswered.delete(refuse)) onReply(copy.value as Reply<Type>);
        });
      });
      this.#run.handle({ ...fields, type, call, session: this.#session } as unknown as ManagerEvent);
    });
  }

  /** Closes it if what has been asked by now is not answered in a lease's time. */
  limitWait(): void {
    const asked = [...this.#unanswered];
    this.#socket.owner.after(LEASE_MS, () => asked.some((each) => this.#unanswered.has(each)) && this.close());
  }

  close(): void {
    this.#socket.close();
  }
}
