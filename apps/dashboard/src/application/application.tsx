import type { WorkTotals } from "@heddle/client/dashboard";
import { killApplication } from "../manager/calls.js";
import { useView } from "../manager/feed.js";
import { Confirm } from "../parts/controls.js";
import { Aside, Figure, Loading, Problem, View } from "../parts/layout.js";
import { Bar, Elapsed, Status, Time, toneOf } from "../parts/marks.js";
import { bytes, counted, duration, number, resource } from "../parts/words.js";
import { Containers } from "./containers.js";
import { Deadline } from "./deadline.js";
import { Failures } from "./failures.js";
import { Stages } from "./stages.js";
import { Standing } from "./standing.js";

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

export function Application({ id }: { id: string }) {
  const { parts, refusal } = useView("application", { id: id.slice(0, 100) }, id.slice(0, 100));
  if (refusal) {
    return (
      <View title={id}>
        <Problem>{refusal}</Problem>
      </View>
    );
  }
  if (!parts) return <Loading />;
  const { application, slot, work, containers } = parts;
  const { phase, submittedAt, launchedAt, finishedAt } = application;
  const name = application.name.trim() || application.id;
  const isOver = finishedAt !== undefined;
  const facts = {
    Id: application.id,
    User: application.user,
    Queue: application.queue,
    Priority: application.priority !== 0 && application.priority,
    Submitted: <Time at={submittedAt} />,
    Waited: <Elapsed start={submittedAt} end={launchedAt ?? finishedAt} />,
    Ran: launchedAt !== undefined && <Elapsed start={launchedAt} end={finishedAt} />,
    Holds: application.containers > 0 && resource(application.allocated),
  };
  return (
    <View
      title={name}
      aside={
        <>
          <Status state={phase} />
          {!isOver && (
            <Confirm
              verb="Kill"
              object={name}
              consequence="Its containers are ended at once, and its unfinished work is lost."
              act={() => killApplication(application.id)}
            />
          )}
        </>
      }
    >
      <dl className="facts">
        {Object.entries(facts).map(
          ([title, value]) =>
            value !== false && (
              <div key={title}>
                <dt>{title}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <Standing {...parts} />
      {work && work.failures.length > 0 && <Failures work={work} />}
      {slot && <Deadline slot={slot} application={application} />}
      {work && work.stages.length > 0 && <Totals totals={work.totals} tone={toneOf(phase)} />}
      {work && work.stages.length > 0 && <Stages work={work} isOver={isOver} />}
      {containers.length > 0 && <Containers containers={containers} />}
    </View>
  );
}
