import { Chip, Group, Paper } from "@mantine/core";
import { useView } from "../manager/feed.js";
import type { ApplicationRow } from "../manager/views.js";
import { useChoice } from "../parts/address.js";
import { Loading, View } from "../parts/layout.js";
import { type Column, List, Pages, Search, useListQuery } from "../parts/list.js";
import { Elapsed, Status, Time } from "../parts/marks.js";
import { number } from "../parts/words.js";
import { ApplicationName, Completion, Note } from "./cells.js";
import { Filters, useFilters } from "./filters.js";

const PHASES = ["all", "running", "waiting", "succeeded", "failed", "killed"] as const;

const COLUMNS: Column<ApplicationRow>[] = [
  {
    title: "Application",
    kind: "main",
    cell: (row) => (
      <>
        <ApplicationName row={row} />
        <Note row={row} />
      </>
    ),
  },
  { title: "State", cell: ({ phase }) => <Status state={phase} /> },
  { title: "Progress", kind: "bar", cell: (row) => <Completion row={row} /> },
  { title: "Submitted", kind: "number", cell: ({ submittedAt }) => <Time at={submittedAt} /> },
  { title: "Ended", kind: "number", cell: ({ finishedAt }) => finishedAt && <Time at={finishedAt} /> },
  { title: "Elapsed", kind: "number", cell: (row) => <Elapsed start={row.submittedAt} end={row.finishedAt} /> },
];

export function Applications() {
  const [phase, setPhase] = useChoice("state", PHASES);
  const { parts } = useView("applications", { ...useListQuery(), ...useFilters(), phase });
  if (!parts) return <Loading />;
  const counts = { ...parts.counts, all: Object.values(parts.counts).reduce((a, b) => a + b) };
  return (
    <View title="Applications" aside={<Search by="name, user, queue, id or #3" />}>
      <Group justify="space-between" gap="xs">
        <Group gap={6} role="radiogroup" aria-label="State">
          {PHASES.map((each) => (
            <Chip
              key={each}
              type="radio"
              variant="outline"
              name="state"
              checked={each === phase}
              onChange={() => setPhase(each)}
            >
              <span className="capital">{each}</span>&nbsp;{number(counts[each])}
            </Chip>
          ))}
        </Group>
        <Filters />
      </Group>
      <Paper withBorder className="panel">
        {parts.list.total > 0 && (
          <List label="Applications" rows={parts.list.items} keyOf={({ id }) => id} columns={COLUMNS} />
        )}
        <Pages of={parts.list} noun="application" />
      </Paper>
    </View>
  );
}
