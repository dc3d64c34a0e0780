import type { Work, WorkFailure } from "@heddle/client/dashboard";
import { Code } from "@mantine/core";
import { Aside, Panel } from "../parts/layout.js";
import { Time } from "../parts/marks.js";
import { counted } from "../parts/words.js";

const SHOWN_AT_FIRST = 3;

function Failure({ failure }: { failure: WorkFailure }) {
  const { at, stage, partition, executor, times, message, location, sourceLine, input, stack } = failure;
  return (
    <li>
      <p className="prose failure-message">{message}</p>
      <Aside>
        {stage === 0 ? "In the driver" : `Stage ${stage}, partition ${partition}, on executor ${executor}`}
        {times > 1 && ` · ${counted(times, "time")}`} · <Time at={at} />
      </Aside>
      <dl className="origin">
        {location && (
          <>
            <dt>Source</dt>
            <dd>
              {location}
              {sourceLine && <Code block>{sourceLine}</Code>}
            </dd>
          </>
        )}
        {input && (
          <>
            <dt>Input</dt>
            <dd>{input}</dd>
          </>
        )}
      </dl>
      {stack.includes("\n") && (
        <details>
          <summary>Stack</summary>
          <Code block>{stack}</Code>
        </details>
      )}
    </li>
  );
}

const listed = (failures: readonly WorkFailure[]) => (
  <ul className="failures">
    {failures.map((failure) => (
      <Failure key={`${failure.stage} ${failure.partition} ${failure.message}`} failure={failure} />
    ))}
  </ul>
);

export function Failures({ work }: { work: Work }) {
  const latest = work.failures.toReversed();
  const rest = latest.slice(SHOWN_AT_FIRST);
  return (
    <Panel title="Failures">
      {listed(latest.slice(0, SHOWN_AT_FIRST))}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, "earlier failure")}</summary>
          {listed(rest)}
        </details>
      )}
    </Panel>
  );
}
