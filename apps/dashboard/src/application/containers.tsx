import { Button } from "@mantine/core";
import { memo } from "react";
import type { ApplicationView } from "../manager/views.js";
import { useSetting } from "../parts/address.js";
import { Aside, Panel, Scrolling } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { Elapsed, Status } from "../parts/marks.js";
import { resource } from "../parts/words.js";
import { Logs } from "./logs.js";

type Container = ApplicationView["containers"][number];

const nameOf = ({ role, executor }: Container) => (role === "master" ? "Master" : `Executor ${executor}`);

function stateOf({ state, exitReason = "exited" }: Container): string {
  if (state === "COMPLETE") return exitReason.replaceAll("-", " ");
  return state === "NEW" ? "starting" : "running";
}

interface Props extends Pick<ApplicationView, "containers"> {
  /** The executor of the latest task to fail. */
  readonly suspect: string | undefined;
}

export const Containers = memo(({ containers: given, suspect }: Props) => {
  const containers = given.toSorted((a, b) => a.startedTime - b.startedTime || a.id.localeCompare(b.id));
  const [setting, choose] = useSetting("logs");
  const chosen =
    containers.find(({ id }) => id === setting) ??
    containers.findLast(({ role }) => role === "master") ??
    containers.findLast(({ executor }) => executor === suspect) ??
    containers[0];
  const logsButton = (container: Container) => (
    <Button
      size="compact-sm"
      variant={container === chosen ? "light" : "default"}
      aria-label={`Logs of ${nameOf(container)}`}
      aria-pressed={container === chosen}
      onClick={() => choose(container.id)}
    >
      Logs
    </Button>
  );
  return (
    <>
      <Panel title="Containers">
        <Scrolling label="Every container">
          <List
            label="Containers"
            rows={containers}
            keyOf={({ id }) => id}
            columns={[
              {
                title: "Container",
                kind: "main",
                cell: (container) => (
                  <>
                    {nameOf(container)}
                    <Aside>{container.diagnostics || container.id}</Aside>
                  </>
                ),
              },
              { title: "State", cell: (container) => <Status state={stateOf(container)} /> },
              { title: "Worker", cell: ({ nodeId }) => nodeId },
              {
                title: "Size",
                kind: "number",
                cell: ({ allocatedMB, allocatedVCores }) =>
                  resource({ "memory-mb": allocatedMB, vcores: allocatedVCores }),
              },
              {
                title: "Ran",
                kind: "number",
                cell: ({ startedTime, finishedTime }) => <Elapsed start={startedTime} end={finishedTime} />,
              },
              { title: "Logs", kind: "action", cell: logsButton },
            ]}
          />
        </Scrolling>
      </Panel>
      {chosen && <Logs key={chosen.id} id={chosen.id} name={nameOf(chosen)} state={chosen.state} />}
    </>
  );
});
