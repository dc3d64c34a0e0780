import type { ContainerLogs, ContainerReport } from "@heddle/client";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { readLogs } from "../manager/calls.js";
import { useSetting } from "../parts/address.js";
import { Choice } from "../parts/controls.js";
import { Aside, Panel } from "../parts/layout.js";

const STREAMS = ["stdout", "stderr"] as const;
const POLL_MS = 1000;
const RETRY_MS = 3000;
const SHOWN_LENGTH = 100_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's colours
const COLORS = /\u001b\[[\d;]*m/g;

/** Keeps the end of each stream. What came before a gap is dropped, so that the text has none. */
function extend(old: ContainerLogs | undefined, more: ContainerLogs): ContainerLogs {
  const [stdout = "", stderr = ""] = STREAMS.map((stream) => {
    const hasGap = more.truncated && more[stream] !== "";
    return (hasGap ? "" : (old?.[stream] ?? "")) + more[stream];
  });
  const truncated = !!old?.truncated || more.truncated || Math.max(stdout.length, stderr.length) > SHOWN_LENGTH;
  return { stdout: stdout.slice(-SHOWN_LENGTH), stderr: stderr.slice(-SHOWN_LENGTH), truncated, next: more.next };
}

/** Follows a container's logs while it runs, and reads them once more when it has ended. */
function useLogs(id: string, isLive: boolean) {
  const [state, setState] = useState<{ logs?: ContainerLogs | undefined; error?: string }>({});
  useEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    let logs: ContainerLogs | undefined;
    async function poll(): Promise<void> {
      let error = "";
      try {
        logs = extend(logs, await readLogs(id, logs?.next));
      } catch (refusal) {
        error = (refusal as Error).message;
      }
      if (!wanted) return;
      setState((old) => ({ logs: logs ?? old.logs, error }));
      // The manager may be away, or still collecting them.
      if (isLive || error) timer = setTimeout(poll, isLive ? POLL_MS : RETRY_MS);
    }
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, isLive]);
  return state;
}

export function Logs({ id, name, state }: { id: string; name: string; state: ContainerReport["state"] }) {
  const isLive = state !== "COMPLETE";
  const [setting, setStream] = useSetting("stream");
  const { logs, error } = useLogs(id, isLive);
  const stream = STREAMS.find((each) => each === setting) ?? STREAMS.find((each) => logs?.[each]) ?? "stdout";
  const text = logs?.[stream].replace(COLORS, "") ?? "";
  const box = useRef<HTMLPreElement>(null);
  // It keeps to the end, unless its reader has scrolled up.
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (text && isAtEnd.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [text]);
  const nameOf = (each: (typeof STREAMS)[number]) => (logs?.[each] === "" ? `${each} (empty)` : each);
  return (
    <Panel
      title={`Logs of ${name.toLowerCase()}`}
      aside={<Choice label="Stream" value={stream} choices={STREAMS} nameOf={nameOf} onChange={setStream} />}
    >
      {error && <Aside>{state === "NEW" ? "It is starting." : error}</Aside>}
      {logs?.truncated && <Aside>Only the end is shown.</Aside>}
      {logs && !text && <Aside>It has written nothing here{isLive && " yet"}.</Aside>}
      {text && (
        <pre
          ref={box}
          className="logs"
          role="log"
          aria-live="off"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
          tabIndex={0}
          onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
            isAtEnd.current = scrollHeight - scrollTop - clientHeight < 8;
          }}
        >
          {text}
        </pre>
      )}
    </Panel>
  );
}
