import { messageOf } from "@heddle/base";
import type { ApplicationMaster, Ask, Completion, Container, News } from "@heddle/hadoop/yarn";
import type { ExecutorLoss, ExecutorRequest } from "../../launcher.js";
import type { EngineEvents } from "../engines/engine.js";
import { explain } from "./statuses.js";

/** How long an executor waits for the host of its data alone. Nodes report every second. */
const LOCALITY_WAIT_MS = 2500;
/** How long a gang first holds a part of what it needs. Two that each held a part for ever would both starve. */
const FIRST_HOLD_MS = 15_000;
/** How long a host on which an executor could not start is passed over. */
const AVOID_MS = 60_000;
/** Fetching Node may be slow, but a container whose node died while the ResourceManager was away is never reported. */
const LAUNCH_MS = 600_000;
const MOST_STARTS = 3;

/** The machines that take containers, by the names that YARN has for them. */
export type Hosts = ReadonlyMap<string, { readonly rack: string; readonly room: number }>;

export interface AllocatorSetting {
  readonly master: Pick<ApplicationMaster, "ask" | "withdraw" | "release" | "avoid">;
  readonly events: Pick<EngineEvents, "ended" | "failed" | "draining" | "reprieved">;
  readonly ask: Ask;
  /** How long YARN waits between its warning and the kill. */
  readonly graceMs: number;
  start(request: ExecutorRequest, container: Container): Promise<void>;
  now(): number;
}

interface Gang {
  readonly members: Member[];
  holdMs: number;
  holdsUntil?: number | undefined;
}

interface Member {
  readonly request: ExecutorRequest;
  readonly gang: Gang | undefined;
  state: "asked" | "held" | "started" | "joined";
  /** When it entered that state. */
  since: number;
  ask: number;
  near?: Ask["near"];
  container?: Container | undefined;
  starts: number;
  warnedAt?: number | undefined;
}

/** Turns requests for executors into asks, and what YARN grants into started executors. It does no I/O of its own. */
export class Allocator {
  hosts: Hosts = new Map();
  readonly #members = new Map<string, Member>();
  /** Until when, by host. */
  readonly #avoided = new Map<string, number>();
  #lastAsk = 0;

  constructor(private readonly setting: AllocatorSetting) {}

  /** For how many executors YARN has no container yet. */
  get unplaced(): number {
    return [...this.#members.values()].filter(({ state }) => state === "asked").length;
  }

  isUnplaced(id: string): boolean {
    return this.#members.get(id)?.state === "asked";
  }

  /** Those on which executors are starting, or are still being asked for alone. */
  get expectedHosts(): string[] {
    return [...this.#members.values()].flatMap(({ state, container, near }) =>
      state === "joined" ? [] : (container?.host ?? (near?.isStrict ? near.host : [])),
    );
  }

  /** The host on which an executor is starting, if it is. */
  startingOn(id: string): string | undefined {
    const member = this.#members.get(id);
    return member?.state === "started" ? member.container?.host : undefined;
  }

  add(requests: readonly ExecutorRequest[], together: boolean): void {
    const gang: Gang | undefined = together ? { members: [], holdMs: FIRST_HOLD_MS } : undefined;
    const load = new Map<string | undefined, number>();
    const count = ({ container, near }: Member) => {
      const host = container?.host ?? near?.host;
      load.set(host, (load.get(host) ?? 0) + 1);
    };
    this.#members.forEach(count);
    for (const request of requests) {
      const member: Member = { request, gang, state: "asked", since: 0, ask: 0, starts: 0 };
      this.#members.set(request.id, member);
      gang?.members.push(member);
      this.#ask(member, this.#nearest(request.preferredHosts, load));
      count(member);
    }
  }

  joined(id: string): void {
    const member = this.#members.get(id);
    if (member) member.state = "joined";
  }

  remove(id: string): void {
    const member = this.#members.get(id);
    this.#members.delete(id);
    if (member) this.#giveUp(member);
  }

  /** Call after every heartbeat. */
  hear({ isRestarted, granted, completed, wantedBack }: News): void {
    const members = [...this.#members.values()];
    if (isRestarted) for (const member of members) if (member.state === "held") this.#ask(member);
    const byAsk = new Map(members.map((member) => [member.ask, member]));
    for (const container of granted) {
      const member = byAsk.get(container.ask);
      if (member) Object.assign(member, { state: "held", container });
      else this.setting.master.release(container.id);
    }
    const byContainer = new Map(members.map((member) => [member.container?.id, member]));
    for (const completion of completed) this.#complete(byContainer.get(completion.id), completion);
    for (const id of wantedBack) this.#warn(byContainer.get(id));
    for (const gang of new Set(members.map((member) => member.gang))) if (gang) this.#gather(gang);
    for (const member of this.#members.values()) this.#review(member);
    for (const [host, until] of this.#avoided) if (until <= this.setting.now()) this.#avoided.delete(host);
    // If no host works, the executors must go on failing, so that the job does.
    if ([...this.hosts.keys()].every((host) => this.#avoided.has(host))) this.#avoided.clear();
    this.setting.master.avoid(this.#avoided.keys());
  }

  /** Of the preferred hosts that have room, the one with the fewest executors. */
  #nearest(preferred: readonly string[], load: ReadonlyMap<string | undefined, number>): Ask["near"] {
    const [best] = preferred
      .map((host) => ({ host, load: load.get(host) ?? 0, rack: "", room: 0, ...this.hosts.get(host) }))
      .filter(({ host, load, room }) => load < room && !this.#avoided.has(host))
      .sort((a, b) => a.load - b.load);
    return best && { host: best.host, rack: best.rack, isStrict: true };
  }

  #ask(member: Member, near?: Ask["near"]): void {
    this.#giveUp(member);
    Object.assign(member, {
      state: "asked",
      since: this.setting.now(),
      ask: ++this.#lastAsk,
      near,
      container: undefined,
    });
    this.setting.master.ask(member.ask, { ...this.setting.ask, near });
  }

  #giveUp({ ask, container }: Member): void {
    this.setting.master.withdraw(ask);
    if (container) this.setting.master.release(container.id);
  }

  /** YARN knows no gangs, so their containers are held until all are there. */
  #gather(gang: Gang): void {
    const members = gang.members.filter(({ request }) => this.#members.has(request.id));
    const held = members.filter(({ state }) => state === "held");
    const now = this.setting.now();
    if (held.length === 0 || members.every(({ state }) => state !== "asked")) {
      gang.holdsUntil = undefined;
      for (const member of held) this.#start(member);
      return;
    }
    gang.holdsUntil ??= now + gang.holdMs;
    if (now < gang.holdsUntil) return;
    gang.holdsUntil = undefined;
    gang.holdMs *= 2;
    for (const member of held) this.#ask(member);
  }

  #review(member: Member): void {
    const { state, since, near, gang, warnedAt, request } = member;
    const { master, events, ask, graceMs } = this.setting;
    const now = this.setting.now();
    if (state === "held" && !gang) this.#start(member);
    if (state === "asked" && near?.isStrict && now - since >= LOCALITY_WAIT_MS) {
      member.near = { ...near, isStrict: false };
      master.ask(member.ask, { ...ask, near: member.near });
    }
    if (state === "started" && now - since >= LAUNCH_MS)
      this.#end(member, {
        reason: "launch-failed",
        message: `${member.container?.id} did not start in ${LAUNCH_MS / 60_000} minutes`,
      });
    // YARN repeats a warning for as long as it means it, and never takes one back.
    if (warnedAt !== undefined && now - warnedAt > graceMs) {
      member.warnedAt = undefined;
      events.reprieved(request.id);
    }
  }

  #start(member: Member): void {
    const container = member.container as Container;
    Object.assign(member, { state: "started", since: this.setting.now() });
    this.setting.start(member.request, container).catch((error) => {
      // A start whose answer was lost may have worked.
      if (this.#members.get(member.request.id)?.container !== container || member.state === "joined") return;
      this.#avoided.set(container.host, this.setting.now() + AVOID_MS);
      if (++member.starts < MOST_STARTS) this.#ask(member);
      else this.#end(member, { reason: "launch-failed", message: messageOf(error) });
    });
  }

  #complete(member: Member | undefined, completion: Completion): void {
    if (!member?.container || !this.#members.has(member.request.id)) return;
    const { host } = member.container;
    const loss = explain(completion, host);
    if (loss instanceof Error) this.setting.events.failed(loss);
    else if (member.state === "held") this.#ask(member);
    else {
      if (member.state === "started" && loss.reason !== "preempted")
        this.#avoided.set(host, this.setting.now() + AVOID_MS);
      this.#end(member, loss);
    }
  }

  #warn(member: Member | undefined): void {
    if (!member || !this.#members.has(member.request.id)) return;
    if (member.state === "held") this.#ask(member);
    if (member.state === "asked") return;
    const isNews = member.warnedAt === undefined;
    member.warnedAt = this.setting.now();
    if (isNews) this.setting.events.draining(member.request.id, Date.now() + this.setting.graceMs);
  }

  #end({ request: { id } }: Member, loss: ExecutorLoss): void {
    this.remove(id);
    this.setting.events.ended(id, loss);
  }
}
