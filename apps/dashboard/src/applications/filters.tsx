import { Group, NativeSelect, TextInput } from "@mantine/core";
import { useChoice, useSetting } from "../parts/address.js";

const MAX_LENGTH = 200;
const HOURS = ["", "1", "24", "168", "720"] as const;
const AGE_NAMES = {
  "": "At any time",
  1: "In the last hour",
  24: "In the last day",
  168: "In the last 7 days",
  720: "In the last 30 days",
};

/** The part of the list's query that `Filters` sets. */
export function useFilters() {
  const [user = "", queue = ""] = [useSetting("user"), useSetting("queue")].map(([text]) =>
    text.trim().slice(0, MAX_LENGTH),
  );
  const [hours] = useChoice("hours", HOURS);
  return { user, queue: /^(root(\.|$)|$)/.test(queue) ? queue : `root.${queue}`, sinceMs: 3_600_000 * Number(hours) };
}

function Exactly({ name, label }: { name: string; label: string }) {
  const [value, change] = useSetting(name);
  return (
    <TextInput
      size="xs"
      w={140}
      aria-label={label}
      placeholder={`Any ${name}`}
      maxLength={MAX_LENGTH}
      value={value}
      onChange={(event) => change(event.currentTarget.value)}
    />
  );
}

export function Filters() {
  const [hours, setHours] = useChoice("hours", HOURS);
  return (
    <Group gap={6}>
      <Exactly name="user" label="User" />
      <Exactly name="queue" label="Queue" />
      <NativeSelect
        size="xs"
        aria-label="Submitted"
        data={HOURS.map((value) => ({ value, label: AGE_NAMES[value] }))}
        value={hours}
        onChange={(event) => setHours(event.currentTarget.value)}
      />
    </Group>
  );
}
