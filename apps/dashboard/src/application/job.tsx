import type { Work, WorkTotals } from "@heddle/client/dashboard";
import type { ReactNode } from "react";
import { Aside, Figure } from "../parts/layout.js";
import { Bar, toneOf } from "../parts/marks.js";
import { bytes, counted, duration, number } from "../parts/words.js";
import { Failures } from "./failures.js";
import { Stages } from "./stages.js";

function Totals({ totals, tone }: { totals: WorkTotals; tone: string }) {
  const { finishedTasks, tasks, failedAttempts, spilledBytes, cacheHits, cacheMisses } = totals;
  const reads = cacheHits + cacheMisses;
  return (
    <div className="figures">
      <Figure
        label="Tasks"
        value={
          <>
            {number(finishedTasks)} <small>of {number(tasks)}</small>
          </>
        }
      >
        <Bar label="Tasks finished" fraction={finishedTasks / tasks} tone={tone} />
      </Figure>
      <Figure label="Task time" value={duration(totals.taskMs)}>
        <Aside>{failedAttempts > 0 ? counted(failedAttempts, "failed attempt") : "no failed attempt"}</Aside>
      </Figure>
      <Figure label="Shuffled" value={bytes(totals.shuffledBytes)}>
        <Aside>{counted(totals.shuffledRecords, "record")}</Aside>
      </Figure>
      <Figure label="Spilled" value={bytes(spilledBytes)}>
        <Aside>{spilledBytes > 0 ? "more memory would avoid it" : "nothing went to disk"}</Aside>
      </Figure>
      <Figure label="Cached" value={bytes(totals.cachedBytes)}>
        <Aside>{reads > 0 ? `${number(cacheHits)} of ${counted(reads, "read")} hit` : "no cache read"}</Aside>
      </Figure>
    </div>
  );
}

interface JobProps {
  readonly work: Work | null;
  readonly phase: string;
  readonly isOver: boolean;
  /** The id of the chosen stage, and how to choose another. */
  readonly stage: readonly [string, (id: string) => void];
  /** What goes between the failures and the figures. */
  readonly children?: ReactNode;
}

/** What a driver has told of its work. An application's page and a local run's are both made of this. */
export function Job({ work, phase, isOver, stage: [setting, setSetting], children }: JobProps) {
  return (
    <>
      {work && work.failures.length > 0 && <Failures work={work} />}
      {children}
      {work && work.stages.length > 0 && (
        <>
          <Totals totals={work.totals} tone={toneOf(phase)} />
          <Stages {...{ work, isOver, setting, setSetting }} />
        </>
      )}
    </>
  );
}
