import type { Work, WorkExecutor, WorkSpan } from "@heddle/client/dashboard";
import { Group, Title } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useState } from "react";
import { Aside, Scrolling } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { Key } from "../parts/marks.js";
import { counted, duration, number, time } from "../parts/words.js";
import { stageColor } from "./stage-graph.js";

interface Props {
  readonly work: Work;
  readonly spans: readonly WorkSpan[];
}

const LABELS_WIDTH = 92;
const AXIS_HEIGHT = 22;
const STRAGGLERS_LISTED = 5;
const TICK_SECONDS = [0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 43_200];

const keyOf = ({ executor, stage, partition, start }: WorkSpan) => `${executor} ${stage} ${partition} ${start}`;

function colorOf({ state, straggler, stage }: WorkSpan): string {
  if (state === "failed") return "var(--bad)";
  if (straggler) return "var(--slow)";
  return state === "stopped" ? "var(--mantine-color-gray-5)" : stageColor(stage);
}

function describe({ stage, partition, tasks, start, end, state, copy, input, executor }: WorkSpan, work: Work): string {
  const host = work.executors.find(({ id }) => id === executor)?.host;
  const what = tasks > 1 ? counted(tasks, "task") : `${copy ? "a copy of " : ""}partition ${partition}`;
  return [`Stage ${stage}, ${what}`, state, duration(end - start), host, input].filter(Boolean).join(" · ");
}

function describeStay({ id, host, joinedAt, leftAt, loss }: WorkExecutor): string {
  const stay = `Executor ${id} on ${host} joined at ${time(joinedAt, true)}`;
  if (!leftAt) return `${stay}.`;
  return loss
    ? `${stay}, for ${duration(leftAt - joinedAt)}. ${loss}`
    : `${stay}, and was given back after ${duration(leftAt - joinedAt)}.`;
}

/** A lane for each executor, shaded while the job had it, and a bar for each attempt. */
export function Timeline({ work, spans }: Props) {
  const { ref, width } = useElementSize();
  const [pointed, setPointed] = useState<string>();
  const lanes = [...new Set(spans.map(({ executor }) => executor))].sort(
    new Intl.Collator("en", { numeric: true }).compare,
  );
  const laneOf = new Map(lanes.map((id, index) => [id, index]));
  const laneHeight = lanes.length > 12 ? 16 : 28;
  const height = AXIS_HEIGHT + lanes.length * laneHeight;
  const from = Math.min(...spans.map(({ start }) => start));
  const wholeMs = Math.max(1, ...spans.map(({ end }) => end - from));
  const scale = Math.max(1, width - LABELS_WIDTH - 28) / wholeMs;
  const tickMs = 1000 * (TICK_SECONDS.find((seconds) => 1000 * seconds * scale >= 90) ?? wholeMs / 1000);
  const ticks = Array.from({ length: Math.floor(wholeMs / tickMs) + 1 }, (_, index) => index * tickMs);
  const xOf = (at: number) => LABELS_WIDTH + Math.min(wholeMs, Math.max(0, at - from)) * scale;
  const yOf = (executor: string) => AXIS_HEIGHT + (laneOf.get(executor) ?? 0) * laneHeight;
  const stays = work.executors.filter(({ id, joinedAt }) => laneOf.has(id) && joinedAt > 0);
  const [span, stay] = [spans.find((each) => keyOf(each) === pointed), stays.find(({ id }) => id === pointed)];
  const caption = span ? describe(span, work) : stay && describeStay(stay);
  return (
    <div ref={ref}>
      <Scrolling label="Task timeline">
        <svg className="timeline" width="100%" height={height} role="img" onPointerLeave={() => setPointed(undefined)}>
          <title>{`${counted(spans.length, "bar")} on ${counted(lanes.length, "executor")}, over ${duration(wholeMs)}`}</title>
          {stays.map(({ id, joinedAt, leftAt }) => (
            <rect
              key={id}
              className="stay"
              x={xOf(joinedAt)}
              y={yOf(id) + 1}
              width={xOf(leftAt || work.at) - xOf(joinedAt)}
              height={laneHeight - 2}
              onPointerEnter={() => setPointed(id)}
            />
          ))}
          {ticks.map((ms) => (
            <g key={ms} transform={`translate(${LABELS_WIDTH + ms * scale})`}>
              <line y1={AXIS_HEIGHT - 4} y2={height} />
              <text y={12} textAnchor="middle">
                {ms === 0 ? 0 : duration(ms)}
              </text>
            </g>
          ))}
          {lanes.map((id) => (
            <text key={id} y={yOf(id) + laneHeight / 2 + 4} onPointerEnter={() => setPointed(id)}>
              Executor {id}
            </text>
          ))}
          {spans.map((span) => (
            <rect
              key={keyOf(span)}
              x={xOf(span.start)}
              y={yOf(span.executor) + 2}
              width={Math.max(span.state === "failed" ? 3 : 1, (span.end - span.start) * scale - 1)}
              height={laneHeight - 4}
              rx={2}
              fill={colorOf(span)}
              data-state={span.state}
              onPointerEnter={() => setPointed(keyOf(span))}
            />
          ))}
          {stays.map(
            ({ id, leftAt, loss }) =>
              loss && (
                <text
                  key={id}
                  className="loss"
                  x={xOf(leftAt) + 3}
                  y={yOf(id) + laneHeight / 2 + 4}
                  onPointerEnter={() => setPointed(id)}
                >
                  lost
                </text>
              ),
          )}
        </svg>
      </Scrolling>
      <Group className="keys" justify="space-between">
        <Aside>{caption ?? "Bars have their stage's colour, and are pale while they run."}</Aside>
        <Group gap="md">
          <Key color="var(--rule)">held</Key>
          <Key color="var(--slow)">straggler</Key>
          <Key color="var(--bad)">failed</Key>
          <Key color="var(--mantine-color-gray-5)">stopped</Key>
        </Group>
      </Group>
    </div>
  );
}

export function Stragglers({ work, spans }: Props) {
  const msOf = ({ start, end }: WorkSpan) => end - start;
  const slow = spans.filter(({ straggler }) => straggler).sort((a, b) => msOf(b) - msOf(a));
  if (slow.length === 0) return null;
  const medianOf = ({ stage }: WorkSpan) => work.stages.find(({ id }) => id === stage)?.medianTaskMs || 1;
  return (
    <>
      <Title order={3} size="h6" mt="md">
        {counted(slow.length, "straggler")}
      </Title>
      <List
        label="Stragglers"
        rows={slow.slice(0, STRAGGLERS_LISTED)}
        keyOf={keyOf}
        columns={[
          {
            title: "Task",
            kind: "main",
            cell: ({ stage, partition, input }) => (
              <>
                Stage {stage}, partition {partition} <Aside>{input}</Aside>
              </>
            ),
          },
          { title: "Executor", kind: "number", cell: ({ executor }) => executor },
          {
            title: "Time",
            kind: "number",
            cell: (span) => `${duration(msOf(span))}${span.state === "running" ? " so far" : ""}`,
          },
          { title: "Against the median", kind: "number", cell: (span) => `${number(msOf(span) / medianOf(span))}×` },
        ]}
      />
    </>
  );
}
