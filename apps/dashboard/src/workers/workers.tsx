import type { NodeReport, NodeState } from "@heddle/client";
import { Badge, Group, Paper, Stack, Text } from "@mantine/core";
import { ApplicationLink } from "../applications/cells.js";
import { drainWorker, undoDrain } from "../manager/calls.js";
import { useIsAdministrator, useView } from "../manager/feed.js";
import type { WorkerRow } from "../manager/views.js";
import { Confirm } from "../parts/controls.js";
import { Aside, Loading, View } from "../parts/layout.js";
import { type Column, List, Pages, Search, useListQuery } from "../parts/list.js";
import { Meter, Status, Time } from "../parts/marks.js";
import { counted, duration, spelledOut } from "../parts/words.js";
import { DrainPreview } from "../reservations/at-risk.js";

const DRAIN_TIMEOUT_MS = 3_600_000;

const HEALTH: Partial<Record<NodeState, string>> = {
  RUNNING: "healthy",
  DECOMMISSIONING: "draining",
  DECOMMISSIONED: "drained",
  SHUTDOWN: "shut down",
};

export const healthOf = ({ state }: NodeReport): string => HEALTH[state] ?? state.toLowerCase();

function Name({ node }: WorkerRow) {
  return (
    <>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {node.id}
        </Text>
        {node.nodeLabels?.map((label) => (
          <Badge key={label} variant="default" radius="sm" tt="none">
            {label}
          </Badge>
        ))}
      </Group>
      <Aside>
        Last heard <Time at={node.lastHealthUpdate} /> · process {node.pid}
      </Aside>
      {node.healthReport && (
        <Text size="sm" className="sentence">
          {spelledOut(node.healthReport)}
        </Text>
      )}
    </>
  );
}

function Containers({ node, applications }: WorkerRow) {
  const others = applications.reduce((rest, { containers }) => rest - containers, node.numContainers);
  if (node.numContainers === 0) return <Aside>none</Aside>;
  return (
    <div className="tenants">
      {applications.map(({ id, name, containers }) => (
        <div key={id}>
          <ApplicationLink id={id} name={name} /> ×&nbsp;{containers}
        </div>
      ))}
      {others > 0 && <Aside>{counted(others, "container")} of other users</Aside>}
    </div>
  );
}

function Meters({ row: { used, capacity }, isMemory }: { row: WorkerRow; isMemory: boolean }) {
  const kinds = Object.entries(capacity).filter(([kind]) => (kind === "memory-mb") === isMemory);
  return (
    <Stack gap={6}>
      {kinds.map(([kind, total]) => (
        <Meter key={kind} kind={kind} used={used[kind] ?? 0} total={total} />
      ))}
    </Stack>
  );
}

const COLUMNS: Column<WorkerRow>[] = [
  { title: "Worker", kind: "main", cell: Name },
  { title: "Health", cell: ({ node }) => <Status state={healthOf(node)} /> },
  { title: "Memory", kind: "bar", cell: (row) => <Meters row={row} isMemory /> },
  { title: "Cores and devices", kind: "bar", cell: (row) => <Meters row={row} isMemory={false} /> },
  { title: "Containers", cell: Containers },
];

const DRAIN: Column<WorkerRow> = {
  title: "Drain",
  kind: "action",
  cell: ({ node: { id, state } }) =>
    state === "DECOMMISSIONING" ? (
      <Confirm
        key="undo"
        verb="Undo drain"
        object={`of ${id}`}
        consequence="It stays in the cluster, keeps its containers and takes new ones."
        isGentle
        act={() => undoDrain(id)}
      />
    ) : (
      state === "RUNNING" && (
        <Confirm
          verb="Drain"
          object={id}
          consequence={`It gets no new container, and leaves the cluster once those that it has are gone. Any that still run in ${duration(DRAIN_TIMEOUT_MS)} are preempted. Until it has left, this can be undone.`}
          preview={(onKnown) => <DrainPreview nodeId={id} onKnown={onKnown} />}
          act={() => drainWorker(id, DRAIN_TIMEOUT_MS)}
        />
      )
    ),
};

export function Workers() {
  const { parts } = useView("workers", useListQuery());
  const isAdministrator = useIsAdministrator();
  if (!parts) return <Loading />;
  const { list } = parts;
  return (
    <View title="Workers" aside={<Search by="host or label" />}>
      <Paper withBorder className="panel">
        {list.total > 0 && (
          <List
            label="Workers"
            rows={list.items}
            keyOf={({ node }) => node.id}
            columns={[...COLUMNS, isAdministrator && DRAIN]}
          />
        )}
        <Pages of={list} noun="worker" />
      </Paper>
    </View>
  );
}
