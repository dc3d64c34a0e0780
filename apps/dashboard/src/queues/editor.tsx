import { Alert, Button, Code, Group, Stack, Text, Textarea } from "@mantine/core";
import { useEffect, useState } from "react";
import { useAction } from "../manager/action.js";
import { applyQueues, previewQueues, readQueueFile } from "../manager/calls.js";
import type { QueueFinding, QueuePreview, Resource } from "../manager/views.js";
import { Aside, Panel, Problem, Scrolling } from "../parts/layout.js";
import { type Column, List } from "../parts/list.js";
import { Status } from "../parts/marks.js";
import { counted, number, resource } from "../parts/words.js";
import { EndangeredList } from "../reservations/at-risk.js";
import { keepDraft, lastDraft } from "./draft.js";

type Change = QueuePreview["queues"][number];

const PREFIX = "yarn.scheduler.capacity.";
const MAX_ROWS = 200;

function Move({ from, to }: { from: string | undefined; to: string | undefined }) {
  if (from === to) return <Aside>{from}</Aside>;
  return (
    <span>
      {from !== undefined && <del>{from}</del>} {from !== undefined && to !== undefined && "→"}{" "}
      {to !== undefined && <ins>{to}</ins>}
    </span>
  );
}

function verdictOf({ before, after, loss }: Change): string | null {
  if (!before || !after) return before ? "removed" : "added";
  if (loss > 0) return `loses up to ${number(100 * loss)}%`;
  return Object.entries(after.min).some(([kind, value]) => value > (before.min[kind] ?? 0)) ? "gains" : null;
}

const words = (amounts: Resource | undefined) => amounts && resource(amounts);

const CHANGES: Column<Change>[] = [
  { title: "Queue", kind: "main", cell: ({ queue, label }) => (label ? `${queue} (label ${label})` : queue) },
  { title: "Change", cell: verdictOf },
  { title: "Guarantee", cell: ({ before, after }) => <Move from={words(before?.min)} to={words(after?.min)} /> },
  { title: "Maximum", cell: ({ before, after }) => <Move from={words(before?.max)} to={words(after?.max)} /> },
];

function Finding({ finding: { severity, code, line, property, message, remedy } }: { finding: QueueFinding }) {
  return (
    <li>
      <Group gap="xs">
        <Status state={severity} />
        <Aside>{[line && `line ${line}`, property?.replace(PREFIX, ""), code].filter(Boolean).join(" · ")}</Aside>
      </Group>
      <Text size="sm" className="wraps">
        {message} {remedy}
      </Text>
    </li>
  );
}

function Preview({ preview: { accepted, findings, queues, properties, endangered } }: { preview: QueuePreview }) {
  const errors = findings.filter(({ severity }) => severity === "error");
  const warnings = findings.filter(({ severity }) => severity !== "error");
  const effect =
    queues.length > 0 ? `It changes ${counted(queues.length, "queue")}.` : "No guarantee or maximum changes.";
  return (
    <>
      <Alert color={accepted ? (endangered.length > 0 ? "orange" : "teal") : "red"} p="xs">
        {accepted
          ? `This can be applied. ${effect}`
          : `This would be refused. It has ${counted(errors.length, "error")}.`}
      </Alert>
      <EndangeredList endangered={endangered} />
      {findings.length > 0 && (
        <ul className="failures" aria-label="Diagnostics">
          {[...errors, ...warnings.slice(0, MAX_ROWS)].map((finding) => (
            <Finding key={JSON.stringify(finding)} finding={finding} />
          ))}
        </ul>
      )}
      {queues.length > 0 && (
        <Scrolling label="Every change">
          <List
            label="Changes"
            rows={queues.slice(0, MAX_ROWS)}
            keyOf={({ queue, label }) => `${queue} ${label}`}
            columns={CHANGES}
          />
        </Scrolling>
      )}
      {properties.length > 0 && (
        <details>
          <summary>{counted(properties.length, "changed setting")}</summary>
          <ul className="settings">
            {properties.slice(0, MAX_ROWS).map(({ name, before, after }) => (
              <li key={name}>
                <Code>{name.replace(PREFIX, "")}</Code> <Move from={before} to={after} />
              </li>
            ))}
          </ul>
        </details>
      )}
      {Math.max(warnings.length, queues.length, properties.length) > MAX_ROWS && (
        <Aside>
          Warnings and changes stop at {MAX_ROWS}. <Code>heddle capacity diff</Code> prints everything.
        </Aside>
      )}
    </>
  );
}

export function QueueEditor() {
  const [text, setText] = useState(lastDraft().text);
  // With its text, so that only what was checked can be applied.
  const [checked, setChecked] = useState<{ text: string; preview: QueuePreview | "applied" }>();
  const [base, setBase] = useState(lastDraft().base);
  const { busy, error, run } = useAction();
  const preview = checked?.text === text ? checked.preview : undefined;
  useEffect(() => keepDraft(preview === "applied" ? { text: "" } : { text, base }), [text, base, preview]);

  async function startOver(): Promise<void> {
    const file = await readQueueFile();
    setText(file.text);
    setBase(file.version);
    setChecked(undefined);
  }

  async function apply({ version }: QueuePreview): Promise<void> {
    // Whatever the answer, this preview is spent.
    await applyQueues(text, version).finally(() => setChecked(undefined));
    setChecked({ text, preview: "applied" });
    setBase(undefined);
  }

  return (
    <Panel
      title="Change the queues"
      aside={
        <Button size="compact-sm" variant="default" onClick={() => run(startOver)}>
          Start from the present ones
        </Button>
      }
    >
      <Stack gap="sm">
        <Textarea
          aria-label="Configuration"
          placeholder="Paste a capacity-scheduler.xml, or the YAML form. Nothing changes until you apply it."
          className="editor"
          rows={text ? 12 : 3}
          resize="vertical"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Group gap="xs">
          <Button
            variant="default"
            disabled={text.trim() === ""}
            onClick={() => run(async () => setChecked({ text, preview: await previewQueues(text) }))}
          >
            Check
          </Button>
          <Button
            disabled={busy || typeof preview !== "object" || !preview.accepted}
            onClick={() => typeof preview === "object" && run(() => apply(preview))}
          >
            Apply
          </Button>
        </Group>
        <Problem>{error}</Problem>
        {typeof preview === "object" && base !== undefined && base !== preview.version && (
          <Alert color="orange" p="xs">
            The queues have been changed since you started from them. Unless your text has that change, it undoes it.
          </Alert>
        )}
        {preview === "applied" ? (
          <Alert color="teal" p="xs">
            These queues are now in force.
          </Alert>
        ) : (
          preview && <Preview preview={preview} />
        )}
      </Stack>
    </Panel>
  );
}
