import { explain } from "./explain.js";
import type { Choice, Round } from "./round.js";
import type { PreemptionRound, Victim } from "./snapshot.js";

interface Deadline {
  readonly waitMs: number;
  readonly warnedAt: number | undefined;
}

/** Warns the newly chosen, and kills those chosen again once their time is up. A gang shares one deadline. */
export function warnOrKill(
  round: Round,
  gangOf: ReadonlyMap<string, readonly Choice[]>,
): Pick<PreemptionRound, "victims" | "warnings" | "reprieved"> {
  const { now } = round.snapshot;
  const { observeOnly, waitBeforeKillMs, toBalance } = round.settings;
  const warnings = new Map(round.snapshot.warnings.map((warning) => [warning.containerId, warning]));
  const balanceWaitMs = toBalance.waitBeforeKillMs > 0 ? toBalance.waitBeforeKillMs : waitBeforeKillMs;

  function deadlineOf(together: readonly Choice[]): Deadline {
    let [waitMs, warnedAt] = [Infinity, Infinity];
    for (const { container, reason } of together) {
      if (reason.kind !== "gang")
        waitMs = Math.min(waitMs, reason.kind === "balance" ? balanceWaitMs : waitBeforeKillMs);
      warnedAt = Math.min(warnedAt, warnings.get(container.id)?.warnedAt ?? Infinity);
    }
    return { waitMs, warnedAt: warnedAt === Infinity ? undefined : warnedAt };
  }

  const gangDeadlines = new Map([...new Set(gangOf.values())].map((gang) => [gang, deadlineOf(gang)]));
  const victims = [...round.chosen.values()].map((choice): Victim => {
    const { container, application, leaf, partition, reason } = choice;
    const { id: containerId, nodeId, resource } = container;
    const gang = gangOf.get(containerId);
    const { waitMs, warnedAt } = (gang && gangDeadlines.get(gang)) ?? deadlineOf([choice]);
    const since = warnedAt ?? now;
    const killAt = since + waitMs;
    let action: Victim["action"] = "observe";
    if (!observeOnly && warnedAt !== undefined && killAt <= now) {
      action = "kill";
      warnings.delete(containerId);
    } else if (!observeOnly) {
      action = warnings.has(containerId) ? "wait" : "warn";
      // YARN lets every warning lapse after twice the ordinary wait, so that a longer wait is never reached.
      warnings.set(containerId, {
        containerId,
        warnedAt: since,
        expiresAt: since + 2 * Math.max(waitMs, waitBeforeKillMs),
      });
    }
    const explanation = explain(choice, round.math.counted);
    const [applicationId, queue] = [application.id, leaf.queue.path];
    return { containerId, applicationId, queue, nodeId, partition, resource, action, killAt, reason, explanation };
  });

  const standing = [...warnings.values()];
  return {
    victims,
    warnings: standing.filter(({ expiresAt }) => expiresAt >= now),
    reprieved: standing.filter(({ expiresAt }) => expiresAt < now).map(({ containerId }) => containerId),
  };
}
