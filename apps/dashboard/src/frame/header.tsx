import { Alert, Button, Menu, useMantineColorScheme } from "@mantine/core";
import { Link, useLocation } from "wouter";
import { clock } from "../manager/clock.js";
import { feed } from "../manager/feed.js";
import { session, signOut } from "../manager/session.js";
import { Brand } from "../parts/brand.js";
import { Time } from "../parts/marks.js";

const VIEWS = [
  { name: "Overview", path: "/", covers: /^\/$/ },
  { name: "Applications", path: "/apps", covers: /^\/app/ },
  { name: "Schedules", path: "/schedules", covers: /^\/schedules/ },
  { name: "Usage", path: "/usage", covers: /^\/usage/ },
  { name: "Queues", path: "/queues", covers: /^\/queues/ },
  { name: "Reservations", path: "/reservations", covers: /^\/reservations/ },
  { name: "Workers", path: "/workers", covers: /^\/workers/ },
];
const LINKS = { connecting: "Connecting", live: "Live", lost: "Reconnecting" };
const SCHEMES = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["auto", "As the system is"],
] as const;

function Account() {
  const user = feed.use(({ viewer }) => viewer?.user);
  // Suspending transitions would take a style element.
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" size="compact-sm" maw={180}>
          {user ?? "Account"}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Colours</Menu.Label>
        {SCHEMES.map(([scheme, name]) => (
          <Menu.Item key={scheme} rightSection={scheme === colorScheme && "✓"} onClick={() => setColorScheme(scheme)}>
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={() => signOut()}>Sign out</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function Header() {
  const [here] = useLocation();
  const link = feed.use((state) => state.link);
  const linkProblem = session.use((state) => state.linkProblem);
  return (
    <>
      <header>
        <Brand />
        <nav aria-label="Views">
          {VIEWS.map(({ name, path, covers }) => (
            <Link key={path} href={path} aria-current={covers.test(here) ? "page" : undefined}>
              {name}
            </Link>
          ))}
        </nav>
        <span className="link" role="status" data-link={link}>
          {LINKS[link]}
        </span>
        <Account />
      </header>
      {linkProblem && (
        <Alert
          color="orange"
          radius={0}
          withCloseButton
          closeButtonLabel="Close"
          onClose={() => session.set({ linkProblem: "" })}
        >
          {linkProblem} You are still signed in as you were before.
        </Alert>
      )}
      {link === "lost" && (
        <Alert color="orange" radius={0}>
          The manager has not answered since <Time at={clock.get().now} />. This is how things stood then; the page will
          go on by itself.
        </Alert>
      )}
    </>
  );
}
