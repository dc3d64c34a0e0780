import { Anchor, Group } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import type { QueueRow } from "../manager/views.js";
import { Aside } from "../parts/layout.js";
import { List } from "../parts/list.js";
import { Key, Status } from "../parts/marks.js";
import { amount, number } from "../parts/words.js";

/** A larger tree starts with only its top level open. */
const OPEN_UP_TO = 60;

/** A queue, or one of its users. */
interface Row {
  readonly queue: QueueRow;
  readonly user?: QueueRow["users"][number];
}

function figuresOf({ queue, user }: Row, kind: string) {
  const [total = 0, guaranteed = 0, maximum = 0, pending = 0, used = 0] = [
    queue.total,
    queue.guaranteed,
    queue.maximum,
    queue.pending,
    (user ?? queue).used,
  ].map((resource) => resource[kind]);
  return { total, guaranteed, maximum, pending, used, borrowed: user ? 0 : Math.max(0, used - guaranteed) };
}

/** Every bar is drawn to the scale of the whole cluster. */
function Share({ row, kind }: { row: Row; kind: string }) {
  const { total, guaranteed, maximum, used, borrowed } = figuresOf(row, kind);
  const share = (value: number) => `${Math.min(100, (100 * value) / (total || 1))}%`;
  return (
    <div className={row.user ? "track of-user" : "track"} aria-hidden>
      {!row.user && <span className="band" style={{ width: share(maximum) }} />}
      <span className="fill" style={{ width: share(used - borrowed), background: "var(--series-0)" }} />
      <span className="fill" style={{ left: share(guaranteed), width: share(borrowed), background: "var(--slow)" }} />
      {!row.user && <span className="post" style={{ left: share(guaranteed) }} />}
    </div>
  );
}

export function QueueTree({ queues, kind }: { queues: readonly QueueRow[]; kind: string }) {
  const [toggled, setToggled] = useState<Readonly<Record<string, boolean>>>({});
  const isOpen = (path: string) => toggled[path] ?? (path === "root" || queues.length <= OPEN_UP_TO);
  const isShown = ({ path }: QueueRow) => [...path.matchAll(/\./g)].every(({ index }) => isOpen(path.slice(0, index)));
  const rows = queues
    .filter(isShown)
    .flatMap((queue): Row[] => [
      { queue },
      ...(isOpen(queue.path) ? queue.users : []).map((user) => ({ queue, user })),
    ]);

  function nameOf({ queue: { path, state, isLeaf, users }, user }: Row) {
    const names = path.split(".");
    const search = new URLSearchParams({ queue: path, ...(user && { user: user.name }) });
    return (
      <div className="branch" style={{ paddingLeft: 16 * (names.length - (user ? 0 : 1)) }}>
        {!user && (!isLeaf || users.length > 0) && (
          <button
            type="button"
            className="twisty"
            aria-label={`What is under ${path}`}
            aria-expanded={isOpen(path)}
            onClick={() => setToggled({ ...toggled, [path]: !isOpen(path) })}
          />
        )}
        <Anchor component={Link} href={`/apps?${search}`} size="sm" fw={user ? 400 : 600} c={user && "dimmed"}>
          {user ? `user ${user.name}` : names.at(-1)}
        </Anchor>
        {!user && state !== "RUNNING" && <Status state={state.toLowerCase()} />}
      </div>
    );
  }

  const figure = (title: string, key: keyof ReturnType<typeof figuresOf>, always = false) => ({
    title,
    kind: "number" as const,
    cell(row: Row) {
      const value = figuresOf(row, kind)[key];
      return (row.user ? key === "used" : always || value > 0) ? amount(kind, value) : null;
    },
  });

  function applicationsOf({ queue, user }: Row) {
    const { running, waiting } = user ?? queue;
    const counts = [running > 0 && `${number(running)} running`, waiting > 0 && `${number(waiting)} waiting`];
    return counts.filter(Boolean).join(", ") || null;
  }

  return (
    <div className="tree">
      <List
        label="Queues"
        rows={rows}
        keyOf={({ queue, user }) => `${queue.path} ${user?.name}`}
        columns={[
          { title: "Queue", kind: "main", cell: nameOf },
          { title: "Share of the cluster", kind: "bar", cell: (row) => <Share row={row} kind={kind} /> },
          figure("Guaranteed", "guaranteed", true),
          figure("Used", "used", true),
          figure("Borrowed", "borrowed"),
          figure("Maximum", "maximum", true),
          figure("Asked for", "pending"),
          { title: "Applications", cell: applicationsOf },
        ]}
      />
      <Group className="keys">
        <Key color="var(--series-0)">used</Key>
        <Key color="var(--slow)">borrowed</Key>
        <span className="key">
          <span className="upright" />
          guarantee
        </span>
        <Key color="var(--band)">maximum</Key>
        <Aside>What is borrowed can be taken back, where preemption is on.</Aside>
      </Group>
    </div>
  );
}
