import { Alert, Group, Loader, Paper, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { type ReactNode, useId } from "react";

interface Titled {
  readonly title: string;
  /** Controls beside the title. */
  readonly aside?: ReactNode;
  readonly children?: ReactNode;
}

export function View({ title, aside, children }: Titled) {
  useDocumentTitle(`${title} · Heddle`);
  return (
    <div className="view">
      <Group justify="space-between" gap="sm">
        <Title order={1} size="h3" className="wraps">
          {title}
        </Title>
        {aside && <Group gap="sm">{aside}</Group>}
      </Group>
      {children}
    </div>
  );
}

export function Panel({ title, aside, children }: Titled) {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder className="panel">
      <Group justify="space-between" gap="xs" mb="sm">
        <Title id={id} order={2} size="h5" className="wraps">
          {title}
        </Title>
        {aside && <Group gap="xs">{aside}</Group>}
      </Group>
      {children}
    </Paper>
  );
}

export function Figure({ label, value, children }: { label: string; value: ReactNode; children?: ReactNode }) {
  return (
    <Paper withBorder className="figure">
      <Aside>{label}</Aside>
      <div className="figure-value">{value}</div>
      {children}
    </Paper>
  );
}

/** Short facts in a row. One that is `false` is left out. */
export const Facts = ({ of }: { of: Readonly<Record<string, ReactNode>> }) => (
  <dl className="facts">
    {Object.entries(of).map(
      ([title, value]) =>
        value !== false && (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);

/** Text of lesser weight. */
export const Aside = ({ children }: { children: ReactNode }) => (
  <Text component="div" size="sm" c="dimmed" className="wraps">
    {children}
  </Text>
);

export const Loading = () => (
  <Group justify="center" p="xl">
    <Loader size="sm" role="status" aria-label="Loading" />
  </Group>
);

export const Problem = ({ children }: { children: string | undefined }) =>
  children ? (
    <Alert color="red" className="prose">
      {children}
    </Alert>
  ) : null;

/** What may be wider or taller than its place. It takes the focus, so that keys can scroll it. */
export const Scrolling = ({ label, children }: { label: string; children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <section className="scrolling" aria-label={label} tabIndex={0}>
    {children}
  </section>
);
