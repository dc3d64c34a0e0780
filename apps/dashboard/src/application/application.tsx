import { killApplication } from "../manager/calls.js";
import { useView } from "../manager/feed.js";
import { useSetting } from "../parts/address.js";
import { Confirm } from "../parts/controls.js";
import { Facts, Loading, Problem, View } from "../parts/layout.js";
import { Elapsed, Status, Time } from "../parts/marks.js";
import { day, duration, resource } from "../parts/words.js";
import { Containers } from "./containers.js";
import { Deadline } from "./deadline.js";
import { Job } from "./job.js";
import { Standing } from "./standing.js";

export function Application({ id }: { id: string }) {
  const { parts, refusal } = useView("application", { id: id.slice(0, 100) }, id.slice(0, 100));
  const stage = useSetting("stage");
  if (refusal) {
    return (
      <View title={id}>
        <Problem>{refusal}</Problem>
      </View>
    );
  }
  if (!parts) return <Loading />;
  const { application, slot, work, containers, keptUntil } = parts;
  const { phase, submittedAt, launchedAt, finishedAt } = application;
  const name = application.name.trim() || application.id;
  const isOver = finishedAt !== undefined;
  const facts = {
    Id: application.id,
    User: application.user,
    Queue: application.queue,
    Priority: application.priority !== 0 && application.priority,
    Submitted: <Time at={submittedAt} />,
    // Not all of that is waiting: a script asks for nothing until its first action.
    "First container": launchedAt !== undefined && `after ${duration(launchedAt - submittedAt)}`,
    Elapsed: launchedAt === undefined && <Elapsed start={submittedAt} end={finishedAt} />,
    Ran: launchedAt !== undefined && <Elapsed start={launchedAt} end={finishedAt} />,
    Ended: isOver && <Time at={finishedAt} />,
    Holds: phase === "running" && resource(application.allocated),
    "Kept until": keptUntil !== null && day(keptUntil),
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
      <Facts of={facts} />
      <Standing {...parts} />
      <Job work={work} phase={phase} isOver={isOver} stage={stage}>
        {slot && <Deadline slot={slot} application={application} />}
      </Job>
      {containers.length > 0 && (
        <Containers containers={containers} suspect={work?.failures.findLast(({ executor }) => executor)?.executor} />
      )}
    </View>
  );
}
