// What sharing is doing for an application that waits, or could do.

import type { ApplicationRecord, Share } from "../model/holders.js";
import { perEvent } from "../per-event.js";
import { evicts, PREEMPTION_SWITCH, SHARING_SWITCH, WARNING_TIME } from "../queues/settings.js";
import type { State } from "../state.js";
import type { Relief } from "./recalls.js";

export interface Remedy {
  readonly message: string;
  readonly setting?: string;
}

export function describeRelief({ holder, isIdle, limitMs }: Relief): Remedy {
  if (isIdle) return { message: `${holder.id} is giving back an idle executor` };
  const message = `${holder.id} gives back an executor as soon as one of its tasks ends`;
  if (limitMs === undefined)
    return { message: `${message}; shorter tasks there, or more workers, would make that sooner` };
  return { message: `${message}, and within ${limitMs / 1000} s`, setting: WARNING_TIME };
}

/** A leaf's elastic application with most containers. */
const rivalIn = perEvent((_, { applications }: Share) => {
  let rival: ApplicationRecord | undefined;
  for (const each of applications) if (each.backlog && each.containerCount > (rival?.containerCount ?? 0)) rival = each;
  return rival;
});

const hasSpareIn = perEvent((_, { grants }: ApplicationRecord) => {
  const named = grants.filter(({ use }) => use);
  return named.length > 1 || named.some(({ use }) => !use?.holdsData);
});

/** What keeps a busy job of its own leaf from sharing with it. That job would also take any worker that is added. */
export function sharingRemedy(state: State, application: ApplicationRecord): Remedy | undefined {
  const { share, queue, containerCount } = application;
  const rival = rivalIn(state, share);
  if (!rival || rival.containerCount <= containerCount) return undefined;
  const { config } = share.capacities;
  const hasSpare = hasSpareIn(state, rival);
  const change = (how: string, setting?: string): Remedy => ({
    message: `${how}${hasSpare ? "" : ", and start more workers,"} to have ${rival.id} share`,
    ...(setting && { setting }),
  });
  if (!config.sharing) return change(`set ${SHARING_SWITCH} to true`, SHARING_SWITCH);
  if (!share.isShared) return change(`set ${queue}.ordering-policy to fair`, `${queue}.ordering-policy`);
  if (share.settings.ordering !== "fair" && rival.priority > application.priority)
    return change(`run it with --priority ${rival.priority}`);
  if (!hasSpare || config.preemption.observeOnly) return undefined;
  if (!evicts(config)) return change(`set ${PREEMPTION_SWITCH} to true`, PREEMPTION_SWITCH);
  const protection = `${queue}.disable_preemption`;
  return share.settings.preemptable ? undefined : change(`set ${protection} to false`, protection);
}
