import type { Work, WorkStage } from "@heddle/client/dashboard";
import { Button, UnstyledButton } from "@mantine/core";
import { memo } from "react";
import { Aside, Panel, Scrolling } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { Key } from "../parts/marks.js";
import { bytes, counted, duration, number } from "../parts/words.js";
import { StageGraph, stageColor } from "./stage-graph.js";
import { Steps } from "./steps.js";
import { Stragglers, Timeline } from "./timeline.js";

const STAGES_IN_GRAPH = 16;

const ifAny = (value: number, words: (value: number) => string) => (value > 0 ? words(value) : null);

/** A driver that was killed has not said that its work stopped. */
function stopped(work: Work): Work {
  const stop = <Item extends { state: string }>(item: Item): Item =>
    item.state === "running" || item.state === "waiting" ? { ...item, state: "stopped" } : item;
  return { ...work, stages: work.stages.map(stop), spans: work.spans.map(stop) };
}

/** The latest stages, or those from the first that runs or is chosen, if that is earlier. */
function inGraph(stages: readonly WorkStage[], chosen: number | undefined): readonly WorkStage[] {
  const focus = stages.findIndex(({ id, state }) => (chosen ? id === chosen : state === "running"));
  const first = Math.max(0, Math.min(stages.length - STAGES_IN_GRAPH, focus < 0 ? stages.length : focus - 2));
  return stages.slice(first, first + STAGES_IN_GRAPH);
}

interface Props {
  readonly work: Work;
  readonly isOver: boolean;
  readonly setting: string;
  readonly setSetting: (id: string) => void;
}

export const Stages = memo(({ work: reported, isOver, setting, setSetting }: Props) => {
  const work = isOver ? stopped(reported) : reported;
  const chosen = work.stages.find(({ id }) => String(id) === setting)?.id;
  const choose = (id: number) => setSetting(id === chosen ? "" : String(id));
  const spans = chosen ? work.spans.filter(({ stage }) => stage === chosen) : work.spans;
  const drawn = inGraph(work.stages, chosen);
  const range = drawn.length < work.stages.length ? `Stages ${drawn[0]?.id} to ${drawn.at(-1)?.id}. ` : "";
  const omitted = (work.stages.at(-1)?.id ?? 0) - work.stages.length;
  const nameOf = ({ id, name }: WorkStage) => (
    <UnstyledButton fz="sm" aria-pressed={id === chosen} onClick={() => choose(id)}>
      <Key color={stageColor(id)}>
        <span>
          <strong>{id}</strong> {name}
        </span>
      </Key>
    </UnstyledButton>
  );
  const msOf = ({ state, startedAt, endedAt }: WorkStage) =>
    startedAt && (state === "running" ? work.at : endedAt) - startedAt;
  return (
    <>
      <Panel title="Stages" aside={<Aside>{range}Choose one to see its tasks alone.</Aside>}>
        <StageGraph stages={drawn} chosen={chosen} onChoose={choose} />
      </Panel>
      <Panel
        title={chosen ? `Tasks of stage ${chosen}` : "Tasks"}
        aside={
          chosen && (
            <Button size="compact-sm" variant="default" onClick={() => setSetting("")}>
              All stages
            </Button>
          )
        }
      >
        {spans.length > 0 ? <Timeline work={work} spans={spans} /> : <Aside>There is no task to show.</Aside>}
        <Stragglers work={work} spans={spans} />
      </Panel>
      <Panel
        title="Figures by stage"
        aside={omitted > 0 && <Aside>The totals also count {counted(omitted, "earlier stage")}.</Aside>}
      >
        <Scrolling label="Every stage">
          <List
            label="Stages"
            rows={work.stages}
            keyOf={({ id }) => id}
            columns={[
              { title: "Stage", kind: "main", cell: nameOf },
              { title: "Tasks", kind: "number", cell: ({ totals }) => number(totals.tasks) },
              { title: "Elapsed", kind: "number", cell: (stage) => ifAny(msOf(stage), duration) },
              { title: "Median task", kind: "number", cell: ({ medianTaskMs }) => ifAny(medianTaskMs, duration) },
              { title: "Slowest", kind: "number", cell: ({ slowestTaskMs }) => ifAny(slowestTaskMs, duration) },
              { title: "Shuffled", kind: "number", cell: ({ totals }) => ifAny(totals.shuffledBytes, bytes) },
              { title: "Spilled", kind: "number", cell: ({ totals }) => ifAny(totals.spilledBytes, bytes) },
              { title: "Cached", kind: "number", cell: ({ totals }) => ifAny(totals.cachedBytes, bytes) },
              { title: "Failures", kind: "number", cell: ({ totals }) => ifAny(totals.failedAttempts, number) },
            ]}
          />
        </Scrolling>
      </Panel>
      <Steps stages={chosen ? work.stages.filter(({ id }) => id === chosen) : work.stages} />
    </>
  );
});
