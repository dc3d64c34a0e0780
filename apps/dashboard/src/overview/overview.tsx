import { Anchor, Code, Stack, Text } from "@mantine/core";
import { memo, type ReactNode } from "react";
import { Link } from "wouter";
import { ApplicationName, Completion, Note } from "../applications/cells.js";
import { useIsAdministrator, useView } from "../manager/feed.js";
import type { ApplicationRow, OverviewView, Page, UsageHistory } from "../manager/views.js";
import { useChoice } from "../parts/address.js";
import { Choice } from "../parts/controls.js";
import { Aside, Figure, Loading, Panel, View } from "../parts/layout.js";
import { Bar, Elapsed, Meter, Status, seriesColor, Time } from "../parts/marks.js";
import { StackedChart } from "../parts/stacked-chart.js";
import { amount, kindName, number, shortQueue } from "../parts/words.js";
import { healthOf } from "../workers/workers.js";

const RANGES = ["10m", "2h", "24h"] as const;
const KINDS = ["memory-mb", "vcores"] as const;
/** A chart of a manager that has just started is as wide as this many steps. */
const LEAST_STEPS = 30;

const UseChart = memo(({ usage: { queues, samples, stepMs }, kind }: { usage: UsageHistory; kind: string }) => {
  const steps = samples.map(({ at, total, used }) => ({
    at,
    capacity: total[kind] ?? 0,
    values: used.map((resource) => resource[kind] ?? 0),
  }));
  const last = steps.at(-1);
  const to = last ? last.at + stepMs : Date.now();
  return (
    <StackedChart
      label={`${kindName(kind)} in use over time, by queue`}
      kind={kind}
      series={queues.map((queue, index) => ({ name: shortQueue(queue) || "other queues", color: seriesColor(index) }))}
      steps={last ? [...steps, { ...last, at: to }] : []}
      from={Math.min(steps[0]?.at ?? to, to - LEAST_STEPS * stepMs)}
      to={to}
    />
  );
});

const More = ({ of, href }: { of: Page<unknown>; href: string }) =>
  of.pages > 1 && (
    <Anchor component={Link} size="sm" href={href}>
      All {number(of.total)}
    </Anchor>
  );

interface BriefProps {
  readonly title: string;
  readonly phase: string;
  readonly list: Page<ApplicationRow>;
  readonly none: string;
  readonly beside: (row: ApplicationRow) => ReactNode;
}

function Brief({ title, phase, list, none, beside }: BriefProps) {
  return (
    <Panel title={title} aside={<More of={list} href={`/apps?state=${phase}`} />}>
      {list.total === 0 && <Aside>{none}</Aside>}
      <ul className="brief">
        {list.items.map((row) => (
          <li key={row.id}>
            <ApplicationName row={row} />
            <div className="beside">{beside(row)}</div>
            <Note row={row} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function FirstSteps({ hasWorkers, seesAll }: { hasWorkers: boolean; seesAll: boolean }) {
  const cluster = `--cluster ${location.origin}`;
  return (
    <Panel title={seesAll ? "Nothing has run yet" : "You have run nothing yet"}>
      <Stack gap="xs">
        {!hasWorkers && (
          <>
            <Text size="sm">The cluster has no workers. Start one:</Text>
            <Code block>heddle worker {cluster}</Code>
          </>
        )}
        <Text size="sm">Run a job, and watch it here:</Text>
        <Code block>heddle run examples/word-count.ts {cluster} -- LICENSE</Code>
        <Aside>
          In a checkout, <Code>heddle</Code> is <Code>node dist/cli.js</Code>.
        </Aside>
      </Stack>
    </Panel>
  );
}

function Figures({
  cluster: { used, total, workers },
  running,
  waiting,
  seesAll,
}: OverviewView & { seesAll: boolean }) {
  const whose = !seesAll && <Aside>only your jobs</Aside>;
  return (
    <div className="figures">
      {KINDS.map((kind) => (
        <Figure
          key={kind}
          label={`${kindName(kind)} in use`}
          value={
            <>
              {amount(kind, used[kind])} <small>of {amount(kind, total[kind])}</small>
            </>
          }
        >
          <Bar label={`${kindName(kind)} in use`} fraction={used[kind] / total[kind]} />
        </Figure>
      ))}
      <Figure label="Running" value={number(running.total)}>
        {whose}
      </Figure>
      <Figure label="Waiting" value={number(waiting.total)}>
        {whose}
      </Figure>
      <Figure label="Workers" value={number(workers)} />
    </div>
  );
}

export function Overview() {
  const [range, setRange] = useChoice("range", RANGES);
  const [kind, setKind] = useChoice("resource", KINDS);
  const { parts } = useView("overview", { range });
  const seesAll = useIsAdministrator();
  if (!parts) return <Loading />;
  const { running, waiting, failed, workers } = parts;
  const nothing = seesAll ? "Nothing" : "Nothing of yours";
  return (
    <View title="Overview">
      {!seesAll && (
        <Aside>
          This page counts and lists only your jobs, and those in queues that you administer. Memory, cores and workers
          are the whole cluster's.
        </Aside>
      )}
      {parts.isEmpty && <FirstSteps hasWorkers={parts.cluster.workers > 0} seesAll={seesAll} />}
      <Figures {...parts} seesAll={seesAll} />
      <Panel
        title="Use over time"
        aside={
          <>
            <Choice label="Resource" value={kind} choices={KINDS} nameOf={kindName} onChange={setKind} />
            <Choice label="Range" value={range} choices={RANGES} nameOf={(name) => name} onChange={setRange} />
          </>
        }
      >
        <UseChart usage={parts.usage} kind={kind} />
      </Panel>
      <div className="pair">
        <Brief
          title="Running"
          phase="running"
          list={running}
          none={`${nothing} is running.`}
          beside={(row) => <Completion row={row} />}
        />
        <Brief
          title="Waiting"
          phase="waiting"
          list={waiting}
          none={`${nothing} is waiting.`}
          beside={(row) => <Elapsed start={row.submittedAt} />}
        />
        <Brief
          title="Recent failures"
          phase="failed"
          list={failed}
          none={`${nothing} has failed.`}
          beside={(row) => <Time at={row.finishedAt ?? row.submittedAt} />}
        />
        <Panel title="Workers" aside={<More of={workers} href="/workers" />}>
          {workers.total === 0 && <Aside>No worker has joined.</Aside>}
          <ul className="brief">
            {workers.items.map(({ node, used, capacity }) => (
              <li key={node.id}>
                <span className="wraps">
                  {node.id} {node.state !== "RUNNING" && <Status state={healthOf(node)} />}
                </span>
                <Meter kind={kind} used={used[kind]} total={capacity[kind]} />
              </li>
            ))}
          </ul>
        </Panel>
      </div>
    </View>
  );
}
