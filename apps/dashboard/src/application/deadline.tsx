import { Group, Text } from "@mantine/core";
import { useNow } from "../manager/clock.js";
import type { ApplicationRow, ApplicationView } from "../manager/views.js";
import { Aside, Panel } from "../parts/layout.js";
import { Key } from "../parts/marks.js";
import { duration, time } from "../parts/words.js";

type Slot = NonNullable<ApplicationView["slot"]>;

/** Before this much is done, the pace says little. */
const LEAST_PROGRESS = 0.05;

const margin = (at: number, deadline: number) =>
  `${duration(Math.abs(deadline - at))} ${at <= deadline ? "before" : "after"} its deadline`;

/** The end that it had, or that its pace points to, and a sentence about that. */
function outlook({ start, deadline }: Slot, application: ApplicationRow, now: number): [number | undefined, string] {
  const { launchedAt, finishedAt, progress = 0 } = application;
  if (finishedAt !== undefined) return [finishedAt, `It ended ${margin(finishedAt, deadline)}.`];
  if (launchedAt === undefined && now < start) return [undefined, `Its slot begins in ${duration(start - now)}.`];
  if (launchedAt === undefined || progress < LEAST_PROGRESS || progress === 1) {
    return [undefined, `It is now ${margin(now, deadline)}.`];
  }
  const end = launchedAt + (now - launchedAt) / progress;
  const pace = `At this pace, the tasks known so far end at about ${time(end)}`;
  return [end, `${Math.floor(100 * progress)}% is done. ${pace}, ${margin(end, deadline)}.`];
}

export function Deadline({ slot, application }: { slot: Slot; application: ApplicationRow }) {
  const now = useNow();
  const { submittedAt, launchedAt, finishedAt } = application;
  const [end, sentence] = outlook(slot, application, now);
  const reached = finishedAt ?? now;
  const [from, to] = [Math.min(submittedAt, slot.start), Math.max(slot.deadline, reached, end ?? 0)];
  const share = (ms: number) => `${(100 * ms) / (to - from)}%`;
  const between = (start: number, stop: number) => ({ left: share(start - from), width: share(stop - start) });
  const isLate = (end ?? now) > slot.deadline;
  const color = isLate ? "var(--bad)" : "var(--series-0)";
  return (
    <Panel title={`Deadline ${time(slot.deadline)}`} aside={<Aside>{slot.reservationId}</Aside>}>
      <Text size="sm" mb="sm" c={isLate ? "var(--bad)" : undefined}>
        {sentence}
      </Text>
      <div className="track deadline" aria-hidden>
        <span className="band" style={between(slot.start, slot.end)} />
        {end !== undefined && <span className="fill faint" style={{ ...between(reached, end), background: color }} />}
        {launchedAt !== undefined && (
          <span className="fill" style={{ ...between(launchedAt, reached), background: color }} />
        )}
        <span className="post" style={{ left: share(slot.deadline - from) }} />
      </div>
      <Group className="keys">
        <Key color="var(--band)">
          reserved, {time(slot.start)} to {time(slot.end)}
        </Key>
        <Key color={color}>run</Key>
        {end !== undefined && end > reached && (
          <Key color={`color-mix(in srgb, ${color} 35%, transparent)`}>expected</Key>
        )}
        <span className="key">
          <span className="upright" />
          deadline
        </span>
      </Group>
    </Panel>
  );
}
