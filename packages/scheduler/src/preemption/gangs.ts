import type { Choice, Round } from "./round.js";
import type { ApplicationSnapshot } from "./snapshot.js";

/**
 * Chooses the rest of each victim's gang, whatever the budget: they could do no work alone.
 * Returns each gang's victims, by the id of any of them.
 */
export function widenToGangs(round: Round): ReadonlyMap<string, readonly Choice[]> {
  const broken = new Map<ApplicationSnapshot, Map<string, { first: Choice; members: Choice[] }>>();
  for (const choice of round.chosen.values()) {
    const { gang, state } = choice.container;
    if (gang === undefined || state !== "running") continue;
    const gangs = broken.get(choice.application) ?? new Map();
    if (!gangs.has(gang)) gangs.set(gang, { first: choice, members: [] });
    broken.set(choice.application, gangs);
  }

  const gangOf = new Map<string, readonly Choice[]>();
  for (const [application, gangs] of broken) {
    for (const container of application.containers) {
      const { id, gang, state } = container;
      const found = gang === undefined || state !== "running" ? undefined : gangs.get(gang);
      if (gang === undefined || !found) continue;
      const { first, members } = found;
      const reason = { kind: "gang", gang, withContainer: first.container.id } as const;
      members.push(round.chosen.get(id) ?? round.choose({ container, application, leaf: first.leaf }, reason));
      gangOf.set(id, members);
    }
  }
  return gangOf;
}
