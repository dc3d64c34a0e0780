import type { Run } from "@heddle/client/dashboard";
import { Alert } from "@mantine/core";
import { useState } from "react";
import { Job } from "../application/job.js";
import { Brand } from "../parts/brand.js";
import { Aside, Facts, Loading, Problem, View } from "../parts/layout.js";
import { Elapsed, Status, Time } from "../parts/marks.js";
import { spelledOut } from "../parts/words.js";
import { source } from "./source.js";

const LINKS = { connecting: "Connecting", live: "Live", ended: "Ended", saved: "Report" };

function phaseOf({ exitCode, waiting }: Run, isLive: boolean): string {
  if (exitCode !== undefined) return exitCode === 0 ? "succeeded" : "failed";
  if (isLive) return waiting ? "waiting" : "running";
  return "unfinished";
}

const Why = ({ title, tone, children }: { title: string; tone: string; children: string }) => (
  <Alert color={tone} role="status" title={title}>
    <p className="prose">{children}</p>
  </Alert>
);

function Script({ run, isLive }: { run: Run; isLive: boolean }) {
  const stage = useState("");
  const { job, startedAt, exitCode, error, waiting, contexts, work } = run;
  const phase = phaseOf(run, isLive);
  const isOver = !isLive || exitCode !== undefined;
  return (
    <View title={job} aside={<Status state={phase} />}>
      <Facts
        of={{
          Started: <Time at={startedAt} />,
          Ran: <Elapsed start={startedAt} end={exitCode === undefined ? undefined : work.at} />,
          "Exit code": exitCode ?? false,
          Contexts: contexts > 1 && contexts,
        }}
      />
      {phase === "waiting" && (
        <Why title="Why it waits" tone="orange">
          {spelledOut(waiting)}
        </Why>
      )}
      {phase === "failed" && (
        <Why title="Why it ended" tone="red">
          {error || `The script exited with code ${exitCode}.`}
        </Why>
      )}
      <Job work={work} phase={phase} isOver={isOver} stage={stage} />
      {work.stages.length === 0 && <Aside>{isOver ? "No dataset was computed." : "No stage has begun yet."}</Aside>}
    </View>
  );
}

/** Says how far to trust what is shown, once no more will come. */
function Notice({ run, isSaved }: { run: Run; isSaved: boolean }) {
  if (run.exitCode !== undefined) {
    return isSaved ? null : (
      <Alert color="gray" radius={0}>
        The run has ended, and this is its final state. It cannot be loaded again; --report FILE.html keeps a copy.
      </Alert>
    );
  }
  return (
    <Alert color="orange" radius={0}>
      {isSaved
        ? "The run had not ended when this was written: it was interrupted, or is still going."
        : "The run has ended without a last word: it was interrupted or killed."}{" "}
      This is how things stood at <Time at={run.work.at} />.
    </Alert>
  );
}

export function RunPage() {
  const { link, run, refusal } = source.use((state) => state);
  return (
    <>
      <header>
        <Brand />
        <span className="link" role="status" data-link={link}>
          {!refusal && LINKS[link]}
        </span>
      </header>
      {run && link !== "live" && <Notice run={run} isSaved={link === "saved"} />}
      <main>
        {run && <Script run={run} isLive={link === "live"} />}
        {!run && (link === "ended" ? <Problem>{refusal ?? "The run has ended."}</Problem> : <Loading />)}
      </main>
    </>
  );
}
