// What a user may do to an application that has been submitted.
import { findQueue } from "@heddle/capacity-config";
import type { Asked } from "../events.js";
import { applicationFor, badRequest } from "../lookup.js";
import { checkSubmits } from "../rights.js";
import type { State } from "../state/state.js";
import { terminate } from "./endings.js";
import { checkPriority } from "./priorities.js";

const MAX_DIAGNOSTICS_LENGTH = 2048;

export function kill(state: State, { caller, applicationId, diagnostics: given }: Asked<"kill">): void {
  const { id, outcome } = applicationFor(state, caller, applicationId).application;
  const killer = caller.role === "user" ? `"${caller.user}"` : "the administrator";
  const diagnostics = `It was killed by ${killer}${given ? `: ${given.slice(0, MAX_DIAGNOSTICS_LENGTH)}` : "."}`;
  if (!outcome) terminate(state, id, "APPLICATION_KILLED", { status: "KILLED", diagnostics });
  state.save(id);
}

export function prioritize(state: State, { caller, applicationId, priority }: Asked<"prioritize">): void {
  const { id, queue } = applicationFor(state, caller, applicationId).application;
  checkPriority(caller, queue, priority, state.scheduler.config);
  state.schedule({ type: "application-prioritized", applicationId: id, priority });
  state.save(id);
}

export function move(state: State, { caller, applicationId, queue: name }: Asked<"move">): void {
  const { config } = state.scheduler;
  const entry = applicationFor(state, caller, applicationId);
  const { id, queue: from, outcome } = entry.application;
  const queue = findQueue(config, name).path;
  if (queue !== from) {
    if (caller.role !== "administrator") checkSubmits(caller, queue, config, "FORBIDDEN");
    checkPriority(caller, queue, entry.application.priority, config);
    if (outcome) throw badRequest(`${id} has ended, so it cannot be moved.`);
    // It stays on its nodes, whatever the new queue's default label, and must after a restart too.
    entry.label ??= config.queues.get(from)?.defaultLabel;
    const commands = state.schedule({ type: "application-moved", applicationId: id, queue });
    const refused = commands.find((command) => command.type === "refuse-move");
    if (refused) throw badRequest(refused.refusal.message);
    state.history.moved(entry, from, state.now);
  }
  state.save(id);
}
