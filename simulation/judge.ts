// Watches what goes into the manager, what comes out, what reaches the disk and what really runs.
import assert from "node:assert/strict";
import {
  type Call,
  KEYS,
  type ManagerEvent,
  PAST,
  type Reply,
  type State,
  type Step,
  type Write,
} from "@heddle/manager";
import type { ContainerExit, HeldContainer } from "@heddle/manager/worker";
import type { Resource } from "@heddle/resources";
import { Bookings } from "./bookings.js";
import { checkDrivers } from "./drivers.js";
import { Once, SECRET } from "./once.js";
import { type Pledge, pledgeOf, type StoredApplication } from "./promises.js";

function checkRoom(node: string, capacity: Resource, containers: Iterable<{ readonly resource: Resource }>): void {
  let [memory, vcores] = [capacity["memory-mb"], capacity.vcores];
  for (const { resource } of containers) [memory, vcores] = [memory - resource["memory-mb"], vcores - resource.vcores];
  assert(memory >= 0 && vcores >= 0, `Overbooked: ${node} holds more than it has.`);
}

/** Takes an application that has moved to the past to be still under its first key, and leaves out the rest of the past. */
function asOneRecordEach(writes: readonly Write[], disk: ReadonlyMap<string, unknown>): Map<string, Write[1]> {
  const isShelved = (key: string) => (disk.get(key) as StoredApplication | undefined)?.retired;
  const all = new Map(writes.filter(([key, value]) => !key.startsWith(PAST.all) && (value || !isShelved(key))));
  for (const [key, value] of writes)
    if (key.startsWith(PAST.application)) all.set(key.replace(PAST.application, KEYS.application), value);
  return all;
}

export class Judge {
  /** How each application ended, by the disk's account. */
  readonly outcomes = new Map<string, string>();
  readonly once = new Once();
  readonly #bookings = new Bookings();
  readonly #disk = new Map<string, unknown>();
  readonly #calls = new Map<number, Call>();
  /** By key and then aspect: the latest call about it, and what that has promised once it is acknowledged. */
  readonly #pledges = new Map<string, Map<string, { readonly call: Call; pledge?: Pledge }>>();
  readonly #ids = new Set<string>();
  readonly #drivers = new Set<string>();
  /** The applications whose job or command really did succeed. */
  readonly #worked = new Set<string>();
  /** The containers that are masters, with their applications. */
  readonly #masters = new Map<string, string>();

  stepped(event: ManagerEvent, step: Step, state: State): void {
    if ("call" in event) this.#asked(event);
    this.#bookings.stepped(event, step, state);
    for (const message of step.messages) {
      if (message.type === "launch") this.#launched(message.container);
      if (!("call" in message)) continue;
      const call = this.#calls.get(message.call);
      assert(call && this.#calls.delete(message.call), "A call was answered twice.");
      if (message.type === "reply") this.#acknowledged(call, message.value);
    }
    checkDrivers(state, this.#drivers);
    for (const { id, capacity, containers } of state.scheduler.nodes.values()) {
      checkRoom(id, capacity, containers.values());
      for (const { id, applicationId } of containers.values()) {
        const { finishedAt } = state.history.applications.get(applicationId)?.application ?? {};
        assert(finishedAt === undefined, `Outlived: ${id} is held for ${applicationId}, which has retired.`);
      }
    }
  }

  committed(writes: readonly Write[]): void {
    for (const [key, value] of writes)
      assert(key.startsWith(KEYS.master) || !String(value).includes(SECRET), `Leaked: ${key} holds a secret.`);
    for (const [key, value] of asOneRecordEach(writes, this.#disk)) {
      const old = this.#disk.get(key) as StoredApplication | undefined;
      this.#disk.set(key, typeof value === "string" ? JSON.parse(value) : value);
      if (key.startsWith(KEYS.application) && value !== undefined)
        this.#stored(this.#disk.get(key) as StoredApplication);
      // History is bounded, so an application that has ended may be forgotten.
      else if (key.startsWith(KEYS.application) && (old?.outcome ?? true)) this.#pledges.delete(key);
      for (const { call, pledge } of this.#pledges.get(key)?.values() ?? []) if (pledge) this.#keep(call, pledge);
    }
  }

  /** What is on the disk must also be known to the manager that has read it. */
  restarted({ history, tokens, scheduler }: State): void {
    this.#calls.clear();
    for (const [key, record] of this.#disk) {
      const [prefix, id = ""] = key.split(/(?<=\/)/);
      const isKnown = {
        [KEYS.application]: history.applications.has(id) || (record as StoredApplication)?.outcome,
        [KEYS.token]: tokens.has(id),
        [KEYS.reservation]: scheduler.reservation(id) || !this.#pledges.get(key)?.get("exists")?.pledge,
      }[prefix ?? ""];
      assert(!record || isKnown !== false, `Lost: ${key} is stored, but a restarted manager does not have it.`);
    }
  }

  /** A worker has started a process, beside those that it still runs. */
  started(capacity: Resource, running: readonly HeldContainer[]): void {
    checkRoom(`the worker that started ${running.at(-1)?.id}`, capacity, running);
  }

  exited({ role, applicationId }: HeldContainer, { code }: ContainerExit): void {
    if (role === "master" && code === 0) this.didItsWork(applicationId);
  }

  didItsWork(applicationId: string): void {
    this.#worked.add(applicationId);
  }

  /** For a cluster at rest. */
  checkNothingIsLeft(): void {
    for (const [key, record] of this.#disk) {
      if (record === undefined) continue;
      assert(!key.startsWith(KEYS.archive), `Outlived: the code of ${key} is still stored.`);
      assert(!key.startsWith(KEYS.master), `Leaked: the secrets in ${key} are still stored.`);
      assert(
        !key.startsWith(KEYS.application) || (record as StoredApplication).retired,
        `Outlived: ${key} is stored as running.`,
      );
    }
  }

  #asked(call: Call): void {
    this.#calls.set(call.call, call);
    const pledge = pledgeOf(call);
    if (pledge) this.#aspectsOf(pledge).set(pledge.aspect, { call });
  }

  #aspectsOf({ key }: Pledge) {
    const aspects = this.#pledges.get(key) ?? new Map<string, { readonly call: Call; pledge?: Pledge }>();
    this.#pledges.set(key, aspects);
    return aspects;
  }

  #acknowledged(call: Call, reply: unknown): void {
    if (call.type === "new-application" || call.type === "new-reservation") this.given(reply as string);
    if (call.type === "book") this.given((reply as Reply<"book">).reservationId);
    if (call.type === "register" && !call.former) this.given((reply as Reply<"register">).nodeId);
    if (call.type === "submit-command" || (call.type === "submit" && call.name !== "detached"))
      this.given((reply as Reply<"submit">).applicationId);
    const pledge = call.type === "report-exit" ? this.#pledgeOfExit(call.containerId) : pledgeOf(call, reply);
    if (!pledge || (!this.#disk.get(pledge.key) && this.outcomes.has(pledge.key.slice(KEYS.application.length))))
      return;
    const latest = this.#aspectsOf(pledge).get(pledge.aspect);
    if (latest && latest.call !== call) return;
    this.#aspectsOf(pledge).set(pledge.aspect, { call, pledge });
    this.#keep(call, pledge);
  }

  /** Its worker forgets a master once that is acknowledged, so the disk may not have its attempt as running. */
  #pledgeOfExit(id: string): Pledge | undefined {
    const holds = (record: StoredApplication | undefined) =>
      record?.outcome || !record?.attempts.some(({ containerId, finishedAt }) => containerId === id && !finishedAt);
    return this.#masters.has(id) ? { key: KEYS.application + this.#masters.get(id), aspect: id, holds } : undefined;
  }

  #keep(call: Call, { key, holds }: Pledge): void {
    assert(holds(this.#disk.get(key)), `Lost: ${call.type} was acknowledged, but ${key} does not show it.`);
  }

  given(id: string): void {
    assert(!this.#ids.has(id), `Given twice: ${id}.`);
    this.#ids.add(id);
  }

  #launched({ id, role, applicationId }: HeldContainer): void {
    this.given(id);
    if (role !== "master") return;
    this.#masters.set(id, applicationId);
    const stored = this.#disk.get(KEYS.application + applicationId) as StoredApplication | undefined;
    assert(
      stored?.attempts.some(({ containerId }) => containerId === id),
      `Lost: the master ${id} was started before it was stored.`,
    );
    assert(!stored?.outcome, `Outlived: the master ${id} was started after its application had ended.`);
  }

  #stored({ id, outcome }: StoredApplication): void {
    const earlier = this.outcomes.get(id);
    assert(earlier === undefined || earlier === outcome?.status, `Lost: ${id} had ended as ${earlier}.`);
    assert(outcome?.status !== "SUCCEEDED" || this.#worked.has(id), `${id} is said to have succeeded, but did not.`);
    if (outcome) this.outcomes.set(id, outcome.status);
  }
}
