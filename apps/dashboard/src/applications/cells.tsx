import { Anchor, Text } from "@mantine/core";
import { Link } from "wouter";
import type { ApplicationRow } from "../manager/views.js";
import { applicationPath } from "../parts/address.js";
import { Aside } from "../parts/layout.js";
import { Bar, toneOf } from "../parts/marks.js";
import { counted, serialOf, shortQueue } from "../parts/words.js";
import { Reason } from "./reason.js";

export const ApplicationLink = ({ id, name }: { id: string; name: string }) => (
  <Anchor component={Link} href={applicationPath(id)} size="sm" fw={600} className="wraps">
    <bdi>{name.trim() || id}</bdi>
  </Anchor>
);

export function ApplicationName({ row }: { row: Pick<ApplicationRow, "id" | "name" | "user" | "queue"> }) {
  return (
    <div>
      <ApplicationLink id={row.id} name={row.name} />
      <Aside>
        <span title={row.id}>{serialOf(row.id)}</span> · <bdi>{row.user}</bdi> in {shortQueue(row.queue)}
      </Aside>
    </div>
  );
}

export const Note = ({ row }: { row: ApplicationRow }) =>
  row.note && (
    <Text size="sm" lineClamp={4} className="note wraps">
      <Reason row={row} />
    </Text>
  );

export function Completion({ row: { progress, phase, containers } }: { row: ApplicationRow }) {
  const words = [
    progress !== undefined && `${Math.floor(100 * progress)}%`,
    containers > 0 ? counted(containers, "container") : phase === "running" && "no container",
  ].filter(Boolean);
  return (
    words.length > 0 && (
      <div className="meter">
        <span>{words.join(" · ")}</span>
        {progress !== undefined && <Bar label="Tasks finished" fraction={progress} tone={toneOf(phase)} />}
      </div>
    )
  );
}
