import { Alert, Code, Group } from "@mantine/core";
import { Reason } from "../applications/reason.js";
import type { ApplicationView } from "../manager/views.js";
import { Panel } from "../parts/layout.js";
import { toneOf } from "../parts/marks.js";
import { QueueTree } from "../queues/tree.js";

/** Why it waits, with the queues that it waits in, or why it ended. */
export function Standing({ application, wait, queues }: ApplicationView) {
  const { phase, note, finishedAt } = application;
  if (!note) return null;
  const waiting = phase === "waiting" ? "Why it waits" : "Why it has no more containers";
  const ending = finishedAt === undefined ? "Why it is ending" : "Why it ended";
  return (
    <>
      <Alert color={wait ? "orange" : toneOf(phase)} role="status" title={wait ? waiting : ending}>
        <p className="prose">
          <Reason row={application} />
        </p>
        {wait && (
          <Group gap="xs" mt="xs">
            <span>
              Limit: <Code>{wait.limit}</Code>
            </span>
            {wait.setting && (
              <span className="wraps">
                Setting: <Code>{wait.setting}</Code>
              </span>
            )}
          </Group>
        )}
      </Alert>
      {queues.length > 0 && (
        <Panel title="Its queue, and those that hold the room">
          <QueueTree queues={queues} kind="memory-mb" />
        </Panel>
      )}
    </>
  );
}
