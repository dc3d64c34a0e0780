import { graphlib, layout } from "@dagrejs/dagre";
import type { WorkStage } from "@heddle/client/dashboard";
import { Group, UnstyledButton } from "@mantine/core";
import { useMemo } from "react";
import { Scrolling } from "../parts/layout.js";
import { Bar, Key, Status, seriesColor, toneOf } from "../parts/marks.js";
import { number } from "../parts/words.js";

const BOX = { width: 236, height: 112 };

interface Point {
  readonly x: number;
  readonly y: number;
}

export const stageColor = (id: number): string => seriesColor(id - 1);

/** `shape` is the JSON of each stage's id and parents, which change far less often than its figures. */
function arrange(shape: string) {
  const parentsOf = new Map<number, number[]>(JSON.parse(shape));
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", ranksep: 48, nodesep: 12, marginx: 4, marginy: 4 });
  for (const [id, parents] of parentsOf) {
    graph.setNode(String(id), { ...BOX });
    for (const parent of parents) if (parentsOf.has(parent)) graph.setEdge(String(parent), String(id), {});
  }
  layout(graph);
  const centreOf = (id: number | string): Point => graph.node(String(id));
  const { width, height } = graph.graph();
  const edges = graph.edges().map((edge) => {
    const [from, to] = [centreOf(edge.v), centreOf(edge.w)];
    const bends: Point[] = graph.edge(edge).points.slice(2, -2);
    const points = [{ x: from.x + BOX.width / 2, y: from.y }, ...bends, { x: to.x - BOX.width / 2, y: to.y }];
    const curves = points.map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    });
    return `${curves.join(" ")} m-6,-4 l6,4 l-6,4`;
  });
  return { width, height, edges, centreOf };
}

interface GraphProps {
  readonly stages: readonly WorkStage[];
  readonly chosen: number | undefined;
  readonly onChoose: (id: number) => void;
}

export function StageGraph({ stages, chosen, onChoose }: GraphProps) {
  const shape = JSON.stringify(stages.map(({ id, parents }) => [id, parents]));
  const { width, height, edges, centreOf } = useMemo(() => arrange(shape), [shape]);
  return (
    <Scrolling label="Stage graph">
      <div className="graph" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.map((path) => (
            <path key={path} d={path} />
          ))}
        </svg>
        {stages.map(({ id, name, state, totals: { finishedTasks, tasks } }) => (
          <UnstyledButton
            key={id}
            className="stage"
            style={{ ...BOX, left: centreOf(id).x - BOX.width / 2, top: centreOf(id).y - BOX.height / 2 }}
            aria-pressed={id === chosen}
            title={name}
            onClick={() => onChoose(id)}
          >
            <Group component="span" justify="space-between">
              <Key color={stageColor(id)}>
                <strong>Stage {id}</strong>
              </Key>
              <Status state={state} />
            </Group>
            <span className="stage-name">{name}</span>
            <span className="stage-count">
              <Bar label={`Tasks of stage ${id}`} fraction={finishedTasks / tasks} tone={toneOf(state)} />
              {number(finishedTasks)} / {number(tasks)}
            </span>
          </UnstyledButton>
        ))}
      </div>
    </Scrolling>
  );
}
