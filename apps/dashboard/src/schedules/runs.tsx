import { Anchor, Group, Text } from "@mantine/core";
import { Link } from "wouter";
import type { ScheduleRun } from "../manager/views.js";
import { applicationPath } from "../parts/address.js";
import { type Column, List } from "../parts/list.js";
import { Elapsed, Status } from "../parts/marks.js";
import { counted, serialOf, spelledOut, time } from "../parts/words.js";

const SHOWN_AT_FIRST = 3;

const COLUMNS: Column<ScheduleRun>[] = [
  {
    title: "Slot",
    kind: "main",
    cell: ({ start, deadline, status, reason }) => (
      <>
        {time(start, start % 60_000 !== 0)}, due {time(deadline, deadline % 60_000 !== 0)}
        {reason && (
          <Text size="sm" c="dimmed" lineClamp={4} className="wraps">
            {/* A failure may quote the user's error and data, which must stay as they are. */}
            {status === "failed" ? reason : spelledOut(reason)}
          </Text>
        )}
      </>
    ),
  },
  {
    title: "State",
    cell: ({ status, late }) => (
      <Group gap={4} wrap="nowrap">
        <Status state={status} />
        {late && <Status state="late" />}
      </Group>
    ),
  },
  {
    title: "Ran",
    kind: "number",
    cell: ({ startedTime, finishedTime }) => startedTime && <Elapsed start={startedTime} end={finishedTime} />,
  },
  {
    title: "Application",
    kind: "number",
    cell: ({ applicationId: id }) =>
      id && (
        <Anchor component={Link} href={applicationPath(id)} title={id} size="sm">
          {serialOf(id)}
        </Anchor>
      ),
  },
];

/** `runs` are newest first. */
export function Runs({ runs }: { runs: readonly ScheduleRun[] }) {
  const [latest, earlier] = [runs.slice(0, SHOWN_AT_FIRST), runs.slice(SHOWN_AT_FIRST)];
  const keyOf = ({ deadline }: ScheduleRun) => deadline;
  return (
    <div>
      <List label="Latest runs" rows={latest} keyOf={keyOf} columns={COLUMNS} />
      {earlier.length > 0 && (
        <details>
          <summary>{counted(earlier.length, "earlier run")}</summary>
          <List label="Earlier runs" rows={earlier} keyOf={keyOf} columns={COLUMNS} />
        </details>
      )}
    </div>
  );
}
