import { Anchor } from "@mantine/core";
import { Component, type ReactNode, useEffect } from "react";
import { Link, Route, Router, Switch, useLocation } from "wouter";
import { Application } from "../application/application.js";
import { Applications } from "../applications/applications.js";
import { connect, useView } from "../manager/feed.js";
import { session } from "../manager/session.js";
import { Overview } from "../overview/overview.js";
import { Problem, View } from "../parts/layout.js";
import { Queues } from "../queues/queues.js";
import { Reservations } from "../reservations/reservations.js";
import { Schedules } from "../schedules/schedules.js";
import { Usage } from "../usage/usage.js";
import { Workers } from "../workers/workers.js";
import { Header } from "./header.js";
import { SignIn } from "./sign-in.js";

/** A view that cannot be drawn leaves the others within reach. */
class Contained extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: `This view could not be drawn. ${error}` });

  override render() {
    return this.state.error ? <Problem>{this.state.error}</Problem> : this.props.children;
  }
}

function Unknown() {
  // The manager hangs up on a page that watches nothing.
  useView("workers", { search: "", page: 1 });
  return (
    <View title="No such page">
      <Anchor component={Link} href="/">
        Go to the overview
      </Anchor>
    </View>
  );
}

function Views({ token }: { token: string }) {
  const [path] = useLocation();
  useEffect(() => connect(token), [token]);
  useEffect(() => void (path && scrollTo(0, 0)), [path]);
  return (
    <>
      <Header />
      <main>
        <Contained key={path}>
          <Switch>
            <Route path="/" component={Overview} />
            <Route path="/apps" component={Applications} />
            <Route path="/app/:id">{({ id }) => <Application id={id} />}</Route>
            <Route path="/schedules" component={Schedules} />
            <Route path="/usage" component={Usage} />
            <Route path="/queues" component={Queues} />
            <Route path="/reservations" component={Reservations} />
            <Route path="/workers" component={Workers} />
            <Route component={Unknown} />
          </Switch>
        </Contained>
      </main>
    </>
  );
}

export function App() {
  const token = session.use(({ token }) => token);
  return <Router base="/cluster">{token ? <Views key={token} token={token} /> : <SignIn />}</Router>;
}
