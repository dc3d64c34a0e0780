import { NO_RESOURCE } from "@heddle/resources";
import type { Allocator } from "../allocation/allocator.js";
import { withdraw } from "../allocation/asks.js";
import type { EventOf, Refusal } from "../events.js";
import { containerPrefix } from "../ids.js";
import { noteNeed } from "../model/drivers.js";
import { ApplicationRecord, type Grant, isGrant, type QueueRecord, Share, UserShare } from "../model/holders.js";
import { admitMasters, awaitMaster, dropMaster } from "../model/masters.js";
import { relist } from "../model/standing.js";
import type { Application, Outcome } from "../records.js";
import type { State } from "../state.js";
import { isUsableResource, place, placeAgain, refuseSize, unusable } from "./admission.js";
import { Gates } from "./gates.js";
import { capped, priorityOf } from "./priorities.js";

type Submission = EventOf<"application-submitted">;

/** Takes applications from their submission to their retirement. */
export class Lifecycle {
  readonly gates: Gates;
  readonly #state: State;
  readonly #allocator: Allocator;

  constructor(state: State, allocator: Allocator) {
    this.#state = state;
    this.#allocator = allocator;
    this.gates = new Gates(state.queues, (application) => {
      awaitMaster(application);
      relist(application);
    });
  }

  submit(submission: Submission): void {
    const { applicationId: id, name, user, containerResource, executorResource, recovered } = submission;
    const { applications, queues, timers, epoch } = this.#state;
    if (applications.has(id)) return;
    queues.settle();
    const share = recovered ? placeAgain(queues, submission) : place(queues, submission);
    if (!(share instanceof Share)) {
      this.refuse(submission, share);
      return;
    }
    const owner = share.users.get(user) ?? new UserShare(user, share);
    const tooLarge =
      containerResource &&
      (isUsableResource(containerResource)
        ? refuseSize(owner, queues.sizeOf(containerResource).size, 1)
        : unusable(containerResource));
    // A driver's executors are otherwise only a guess, but devices are asked for by name.
    const executor =
      executorResource && !recovered && isUsableResource(executorResource)
        ? queues.sizeOf(executorResource).size
        : undefined;
    const lacksDevices = executor?.extra && refuseSize(owner, executor, 1);
    const priority = tooLarge ?? lacksDevices ?? priorityOf(queues.config, share.settings, submission);
    if (typeof priority !== "number") {
      this.refuse(submission, priority);
      this.#expireIfIdle(share.queue);
      return;
    }

    const { lifetime } = share.settings;
    const [sequence, submittedAt] = [this.#state.nextSequence(), recovered?.submittedAt ?? timers.now];
    const prefix = containerPrefix(id, 1, epoch);
    const application = new ApplicationRecord(id, name, owner, priority, sequence, submittedAt, prefix);
    if (recovered?.launchedAt !== undefined) {
      application.launchedAt = recovered.launchedAt;
      application.state = "RUNNING";
      application.isResumed = true;
    }
    application.isCommand = submission.isCommand ?? false;
    application.isYarnMaster = submission.isYarnMaster ?? false;
    if (executorResource && isUsableResource(executorResource)) {
      noteNeed(application, queues.sizeOf(executorResource).size, 1);
    }
    applications.set(id, application);
    this.#join(application);
    this.gates.enter(application);
    if (lifetime.defaultSeconds === Infinity) return;
    application.lifetimeTimer = timers.set(submittedAt + 1000 * lifetime.defaultSeconds, () => {
      const diagnostics =
        `It outlived the ${lifetime.defaultSeconds} s that ${share.queue.path} allows. ` +
        "Use another queue, or raise that one's default-application-lifetime and maximum-application-lifetime.";
      this.#state.commands.push({ type: "report-expired", applicationId: id, diagnostics });
      this.finish(application, { status: "KILLED", diagnostics });
    });
  }

  /** Counts an application under another leaf. What it holds and asks for is the caller's to carry over. */
  transfer(application: ApplicationRecord, owner: UserShare): void {
    const { queue } = application.share;
    this.gates.transfer(application, () => {
      this.#leave(application);
      application.owner = owner;
      application.share = owner.share;
      application.queue = owner.share.queue.path;
      this.#join(application);
    });
    this.#expireIfIdle(queue);
  }

  startAttempt(application: ApplicationRecord, attempt: number): void {
    const prefix = containerPrefix(application.id, attempt, this.#state.epoch);
    if (prefix !== application.containerPrefix) application.granted = 0;
    application.containerPrefix = prefix;
  }

  release(application: ApplicationRecord, requestId: string): void {
    const ask = application.requests.get(requestId);
    if (!ask) return;
    if (isGrant(ask)) {
      this.#kill(ask);
      return;
    }
    withdraw(ask, requestId);
    if (ask.line === "master") dropMaster(application);
    this.#allocator.reviewHold(application);
    relist(application);
  }

  finish(application: ApplicationRecord, outcome: Outcome): void {
    application.outcome = outcome;
    this.#state.timers.clear(application.lifetimeTimer);
    for (const requestId of application.requests.keys()) {
      const ask = application.requests.get(requestId);
      if (!ask || isGrant(ask)) continue;
      withdraw(ask, requestId);
      if (ask.line === "master") dropMaster(application);
    }
    this.#allocator.reviewHold(application);
    relist(application);
    for (const grant of application.grants) this.#kill(grant);
    this.#retireIfDone(application);
  }

  containerGone(grant: Grant): void {
    this.#allocator.free(grant);
    if (grant.container.role === "master") dropMaster(grant.application);
    this.#retireIfDone(grant.application);
  }

  #kill(grant: Grant): void {
    if (grant.dying) return;
    grant.dying = true;
    this.#state.commands.push({ type: "kill", container: grant.container });
  }

  refuse({ applicationId: id, name, user, queue, priority = 0 }: Submission, refusal: Refusal): void {
    const { now } = this.#state.timers;
    const application: Application = {
      id,
      name,
      user,
      queue,
      priority: capped(this.#state.queues.config, priority),
      state: "FAILED",
      outcome: { status: "FAILED", diagnostics: refusal.message },
      submittedAt: now,
      launchedAt: undefined,
      finishedAt: now,
      pending: new Map(),
      reservations: 0,
      containers: new Map(),
      allocated: NO_RESOURCE,
    };
    this.#state.commands.push(
      { type: "refuse-application", applicationId: id, refusal },
      { type: "retire", application },
    );
  }

  #retireIfDone(application: ApplicationRecord): void {
    const { outcome, share } = application;
    if (!outcome || application.containerCount > 0) return;
    application.state = outcome.status === "SUCCEEDED" ? "FINISHED" : outcome.status;
    application.finishedAt = this.#state.timers.now;
    this.#state.applications.delete(application.id);
    this.#leave(application);
    this.gates.leave(application);
    this.#expireIfIdle(share.queue);
    this.#state.commands.push({ type: "retire", application });
  }

  #join(application: ApplicationRecord): void {
    const { share, owner } = application;
    share.applications.add(application);
    share.users.set(owner.name, owner);
    this.#count(application, 1);
    this.#state.timers.clear(share.queue.expiryTimer);
  }

  #leave(application: ApplicationRecord): void {
    const { share, owner } = application;
    share.applications.delete(application);
    this.#count(application, -1);
    if (owner.applications > 0) return;
    share.users.delete(owner.name);
    admitMasters(share);
  }

  #count({ owner, share }: ApplicationRecord, change: 1 | -1): void {
    owner.applications += change;
    for (const { queue } of share.lineage) queue.applications += change;
  }

  #expireIfIdle(queue: QueueRecord): void {
    const { queues, timers } = this.#state;
    const { dynamic, expirySeconds } = queue.settings;
    if (!dynamic || queue.applications > 0 || expirySeconds === Infinity) return;
    timers.clear(queue.expiryTimer);
    queue.expiryTimer = timers.set(timers.now + 1000 * expirySeconds, () => {
      if (queues.all.get(queue.path) !== queue) return;
      queues.setDynamicLeaves(queues.dynamicLeaves.filter((path) => path !== queue.path));
    });
  }
}
