import { Anchor, Code } from "@mantine/core";
import { Link } from "wouter";
import { useIsAdministrator, useView } from "../manager/feed.js";
import { useChoice } from "../parts/address.js";
import { Choice } from "../parts/controls.js";
import { Aside, Figure, Loading, Panel, View } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { Bar } from "../parts/marks.js";
import { number, time } from "../parts/words.js";
import { UNITS, UsageChart } from "./chart.js";

const GROUPS = ["user", "queue"] as const;
const KINDS = ["vcoreSeconds", "memorySeconds"] as const;
const KIND_NAMES = { vcoreSeconds: "Cores", memorySeconds: "Memory" };

const whole = (value: number) => number(value < 100 ? value : Math.round(value));

const inHours = (seconds: number) => (seconds > 0 && seconds < 360 ? `under ${number(0.1)}` : whole(seconds / 3600));

export function Usage() {
  const [asked, setBy] = useChoice("by", GROUPS);
  const [period, setPeriod] = useChoice("period", ["7d", "24h", "30d", "90d"]);
  const [kind, setKind] = useChoice("resource", KINDS);
  const { parts } = useView("usage", { by: asked, period, utcOffsetMinutes: -new Date().getTimezoneOffset() });
  const seesAll = useIsAdministrator();
  if (!parts) return <Loading />;
  const { total, rows, series } = parts;
  const { by, from } = parts.period;
  return (
    <View
      title="Usage"
      aside={
        <>
          <Choice label="Group" value={asked} choices={GROUPS} nameOf={(name) => `By ${name}`} onChange={setBy} />
          <Choice
            label="Resource"
            value={kind}
            choices={KINDS}
            nameOf={(each) => KIND_NAMES[each]}
            onChange={setKind}
          />
          <Choice
            label="Period"
            value={period}
            choices={["24h", "7d", "30d", "90d"]}
            nameOf={String}
            onChange={setPeriod}
          />
        </>
      }
    >
      <Aside>
        What containers have held since {time(from)}, busy or not.
        {!seesAll && " This counts only your jobs, and those in queues that you administer."}
      </Aside>
      <div className="figures">
        <Figure label="Vcore-seconds" value={whole(total.vcoreSeconds)}>
          <Aside>{inHours(total.vcoreSeconds)} core-hours</Aside>
        </Figure>
        <Figure label="Memory-seconds, of MiB" value={whole(total.memorySeconds)}>
          <Aside>{inHours(total.memorySeconds / 1024)} GiB-hours</Aside>
        </Figure>
      </div>
      <Panel title="Over time" aside={<Aside>in {UNITS[kind]}</Aside>}>
        {rows.length > 0 ? (
          <UsageChart period={parts.period} series={series} kind={kind} />
        ) : (
          <Aside>Nothing ran in this period.</Aside>
        )}
      </Panel>
      {rows.length > 0 && (
        <Panel title={`Totals by ${by}`}>
          <List
            label="Usage"
            rows={rows.toSorted((a, b) => b[kind] - a[kind])}
            keyOf={({ name }) => name}
            columns={[
              {
                title: by === "user" ? "User" : "Queue",
                kind: "main",
                cell: ({ name }) => (
                  <Anchor component={Link} href={`/apps?${new URLSearchParams({ [by]: name })}`} size="sm" fw={600}>
                    <bdi>{name}</bdi>
                  </Anchor>
                ),
              },
              { title: "Vcore-seconds", kind: "number", cell: (row) => whole(row.vcoreSeconds) },
              { title: "Memory-seconds", kind: "number", cell: (row) => whole(row.memorySeconds) },
              {
                title: `Share of ${KIND_NAMES[kind].toLowerCase()}`,
                kind: "bar",
                cell: (row) => (
                  <div className="meter">
                    <span>{number((100 * row[kind]) / (total[kind] || 1))}%</span>
                    <Bar label={`Share of ${row.name}`} fraction={row[kind] / total[kind]} />
                  </div>
                ),
              },
            ]}
          />
          {total.rows > rows.length && (
            <Aside>
              And {number(total.rows - rows.length)} more, which <Code>heddle usage</Code> shows.
            </Aside>
          )}
        </Panel>
      )}
    </View>
  );
}
