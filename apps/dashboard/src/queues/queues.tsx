import { Text } from "@mantine/core";
import { ApplicationName } from "../applications/cells.js";
import { useIsAdministrator, useView } from "../manager/feed.js";
import type { Preemption } from "../manager/views.js";
import { useSetting } from "../parts/address.js";
import { Choice } from "../parts/controls.js";
import { Aside, Loading, Panel, Scrolling, View } from "../parts/layout.js";
import { type Column, List } from "../parts/list.js";
import { Time } from "../parts/marks.js";
import { kindName, resource, spelledOut } from "../parts/words.js";
import { QueueEditor } from "./editor.js";
import { QueueTree } from "./tree.js";

const ROUND_MS = 5000;

type Round = Preemption & { count: number };

/** Containers that were taken together make one row. */
function inRounds(preemptions: readonly Preemption[]): Round[] {
  const kindOf = (each: Preemption) => `${each.applicationId} ${resource(each.resource)} ${each.reason}`;
  const rounds: Round[] = [];
  for (const each of preemptions) {
    const round = rounds.find((other) => Math.abs(other.at - each.at) < ROUND_MS && kindOf(other) === kindOf(each));
    if (round) round.count++;
    else rounds.push({ ...each, count: 1 });
  }
  return rounds;
}

const PREEMPTIONS: Column<Round>[] = [
  {
    title: "Taken from",
    kind: "main",
    cell: (row) => (
      <>
        <ApplicationName row={{ ...row, id: row.applicationId }} />
        <Text size="sm">{spelledOut(row.reason)}</Text>
      </>
    ),
  },
  { title: "Containers", kind: "number", cell: ({ count }) => count },
  { title: "Each of", kind: "number", cell: (row) => resource(row.resource) },
  { title: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
];

export function Queues() {
  const { parts } = useView("queues", {});
  const isAdministrator = useIsAdministrator();
  const [setting, setKind] = useSetting("resource", "memory-mb");
  if (!parts) return <Loading />;
  const { queues, preemptions } = parts;
  const labels = [...new Set(queues.map(({ label }) => label))];
  const kinds = [...new Set(queues.flatMap(({ total }) => Object.keys(total)))];
  const kind = kinds.includes(setting) ? setting : "memory-mb";
  return (
    <View
      title="Queues"
      aside={<Choice label="Resource" value={kind} choices={kinds} nameOf={kindName} onChange={setKind} />}
    >
      {labels.map((label) => (
        <Panel key={label} title={label ? `Workers labelled ${label}` : "Who has what"}>
          <QueueTree queues={queues.filter((queue) => queue.label === label)} kind={kind} />
        </Panel>
      ))}
      <Panel title="Recent preemptions">
        {preemptions.length === 0 ? (
          <Aside>No container has been taken back.</Aside>
        ) : (
          <Scrolling label="Every recent preemption">
            <List
              label="Preemptions"
              rows={inRounds(preemptions)}
              keyOf={({ containerId }) => containerId}
              columns={PREEMPTIONS}
            />
          </Scrolling>
        )}
      </Panel>
      {isAdministrator && <QueueEditor />}
    </View>
  );
}
