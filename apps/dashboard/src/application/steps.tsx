import type { WorkStage } from "@heddle/client/dashboard";
import { Aside, Panel, Scrolling } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { number } from "../parts/words.js";

/** The name of the file, and the line. */
const shortPosition = (position: string) => position.replace(/^.*[/\\]/, "").replace(/:\d+$/, "");

/** A report from before steps were counted has none. */
export function Steps({ stages }: { readonly stages: readonly WorkStage[] }) {
  const rows = stages.flatMap(({ id, steps = [] }) => steps.map((step, at) => ({ ...step, stage: id, at })));
  if (rows.length === 0) return null;
  return (
    <Panel title="Records by step" aside={<Aside>Of finished tasks.</Aside>}>
      <Scrolling label="Every step">
        <List
          label="Steps"
          rows={rows}
          keyOf={({ stage, at }) => `${stage} ${at}`}
          columns={[
            { title: "Step", kind: "main", cell: ({ name }) => name },
            { title: "Stage", kind: "number", cell: ({ stage }) => stage },
            { title: "Line", cell: ({ position }) => <span title={position}>{shortPosition(position)}</span> },
            { title: "Records in", kind: "number", cell: ({ recordsIn }) => number(recordsIn) },
            { title: "Records out", kind: "number", cell: ({ recordsOut }) => number(recordsOut) },
          ]}
        />
      </Scrolling>
    </Panel>
  );
}
