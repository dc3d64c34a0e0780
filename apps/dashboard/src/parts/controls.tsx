import { Button, type ButtonProps, Group, Modal, SegmentedControl, Stack, Text } from "@mantine/core";
import { type ReactNode, useCallback, useState } from "react";
import { useAction } from "../manager/action.js";
import { Problem } from "./layout.js";

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly choices: readonly Value[];
  readonly nameOf: (value: Value) => string;
  readonly onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ label, value, choices, nameOf, onChange }: ChoiceProps<Value>) {
  const data = choices.map((choice) => ({ value: choice, label: nameOf(choice) }));
  return <SegmentedControl size="xs" aria-label={label} data={data} value={value} onChange={onChange} />;
}

export const Dialog = (props: { title: string; onClose: () => void; opened: boolean; children: ReactNode }) => (
  // Locking the scroll would take a style element.
  <Modal {...props} lockScroll={false} className="wraps" closeButtonProps={{ "aria-label": "Close" }} />
);

interface ConfirmProps {
  readonly verb: string;
  readonly object: string;
  readonly consequence: string;
  /** Shows what else would follow. Nothing can be confirmed until it has called `onKnown`. */
  readonly preview?: (onKnown: () => void) => ReactNode;
  readonly size?: ButtonProps["size"];
  /** Whether it only gives back or starts again. */
  readonly isGentle?: boolean;
  readonly act: () => Promise<unknown>;
}

/** A button that says what it will do before it does it. */
export function Confirm({ verb, object, consequence, preview, size = "compact-sm", isGentle, act }: ConfirmProps) {
  const [opened, setOpened] = useState(false);
  const [isKnown, setKnown] = useState(false);
  const onKnown = useCallback(() => setKnown(true), []);
  const { busy, error, run, reset } = useAction();
  const open = () => {
    setKnown(false);
    setOpened(true);
  };
  const close = () => {
    setOpened(false);
    reset();
  };
  return (
    <>
      <Button size={size} variant="default" aria-label={`${verb} ${object}`} onClick={open}>
        {verb}
      </Button>
      <Dialog title={`${verb} ${object}?`} opened={opened} onClose={close}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          {opened && preview?.(onKnown)}
          <Problem>{error}</Problem>
          <Group justify="end">
            <Button variant="default" data-autofocus onClick={close}>
              Cancel
            </Button>
            <Button
              color={isGentle ? undefined : "red.9"}
              loading={busy}
              disabled={preview && !isKnown}
              onClick={() => run(() => act().then(close))}
            >
              {verb}
            </Button>
          </Group>
        </Stack>
      </Dialog>
    </>
  );
}
