import { Alert, Code, Stack, Text } from "@mantine/core";
import { removeSchedule, resumeSchedule } from "../manager/calls.js";
import { useView } from "../manager/feed.js";
import type { ScheduleRow } from "../manager/views.js";
import { Confirm } from "../parts/controls.js";
import { Aside, Facts, Loading, Panel, View } from "../parts/layout.js";
import { Pages, Search, useListQuery } from "../parts/list.js";
import { Status, Time } from "../parts/marks.js";
import { counted, duration, number, spelledOut } from "../parts/words.js";
import { Runs } from "./runs.js";

function Schedule({ schedule }: { schedule: ScheduleRow }) {
  const { id, everyMs, timeZone, durationMs, executors, held, runs, counts, lastSuccessTime } = schedule;
  const [name, [next]] = [schedule.name.trim() || id, schedule.upcoming];
  const problem = held ?? next?.problem;
  const tally = Object.entries(counts).flatMap(([status, count]) => (count > 0 ? `${number(count)} ${status}` : []));
  const actions = (
    <>
      {problem && <Status state={held ? "held" : "at risk"} />}
      {held && (
        <Confirm
          verb="Resume"
          isGentle
          object={name}
          consequence="It runs again from its next slot, as its user, unless the reason that it is held still stands."
          act={() => resumeSchedule(id)}
        />
      )}
      <Confirm
        verb="Remove"
        object={name}
        consequence="It starts no more runs, and its slots go back to the queue. A run that is under way is left to finish."
        act={() => removeSchedule(id)}
      />
    </>
  );
  return (
    <Panel title={name} aside={actions}>
      <Stack gap="sm">
        <Facts
          of={{
            Id: id,
            User: schedule.user,
            Queue: schedule.queue,
            Repeats: `every ${duration(everyMs)} (${timeZone})`,
            Reserves: `${executors > 0 ? counted(executors, "executor") : "1 container"} for ${duration(durationMs)}`,
            "Next start": !held && next !== undefined && <Time at={next.start} />,
            "Last success": lastSuccessTime ? <Time at={lastSuccessTime} /> : "never",
            "All runs": tally.length > 0 && tally.join(", "),
          }}
        />
        {problem && (
          <Alert color="orange" p="xs" role="status" className="wraps">
            {spelledOut(problem)}
          </Alert>
        )}
        {runs.length > 0 ? <Runs runs={runs} /> : <Aside>It has had no run yet.</Aside>}
      </Stack>
    </Panel>
  );
}

export function Schedules() {
  const query = useListQuery();
  const { parts } = useView("schedules", query);
  if (!parts) return <Loading />;
  const { list } = parts;
  return (
    <View title="Schedules" aside={<Search by="name, user, queue or id" />}>
      {list.total === 0 && !query.search && (
        <Text size="sm">
          To run a job every night: <Code>heddle run job.ts --detach --every 1d --deadline 06:00 --duration 20m</Code>
        </Text>
      )}
      {list.items.map((schedule) => (
        <Schedule key={schedule.id} schedule={schedule} />
      ))}
      <Pages of={list} noun="schedule" />
    </View>
  );
}
