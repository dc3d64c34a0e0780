import { ClientError } from "@heddle/client";
import {
  decodeExitReason,
  findManager,
  fromDriver,
  holdLease,
  joinManager,
  ProgressSender,
  toDriver,
  userName,
} from "@heddle/client/protocol";
import type { Channel } from "@heddle/transport";
import type { Launcher, LauncherEvents } from "./launcher.js";

/** Longer than the manager takes to give up on a silent worker, which is the slowest way for a container to end. */
const STOP_TIMEOUT_MS = 30_000;

interface ManagerOptions {
  readonly queue?: string;
  readonly priority?: number;
  readonly label?: string;
  readonly reservationId?: string;
  readonly killIfLate?: boolean;
  readonly token?: string;
}

/** Gets executors as containers from the Heddle manager at `url`. */
export function managerLauncher(url: string, options: ManagerOptions): Launcher {
  let channel: Channel | undefined;
  let dropLease = () => {};
  let ended = false;
  const progress = new ProgressSender(() => channel);

  /** Whether this call is the one that ended the application. */
  function end(): boolean {
    const first = !ended;
    ended = true;
    dropLease();
    return first;
  }

  function fail(events: LauncherEvents, code: string, message: string): void {
    if (end()) events.failed(new ClientError(code, message));
  }

  function listen(opened: Channel, events: LauncherEvents): void {
    opened.serve(toDriver.waiting, ({ reason }) => events.waiting(reason));
    opened.serve(toDriver.draining, ({ requestId, deadline }) => events.draining(requestId, deadline));
    opened.serve(toDriver.reprieved, ({ requestId }) => events.reprieved(requestId));
    opened.serve(toDriver.terminated, ({ code, message }) => fail(events, code, message));
    opened.serve(toDriver.lost, (loss) => {
      const reason = decodeExitReason(loss.reason);
      if (reason !== "released") events.lost(loss.requestId, { reason, message: loss.message });
    });
  }

  return {
    // A manager on loopback has its workers on this machine.
    sharesPackages: URL.canParse(url) && ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname),

    async start({ name, resource }, events) {
      const endpoint = findManager({ cluster: url, token: options.token });
      const { queue = "default", priority, label, reservationId, killIfLate } = options;
      const submission = {
        name,
        user: userName(),
        queue,
        priority,
        label,
        reservationId,
        killIfLate,
        containerResource: resource,
      };
      const { channel: opened, reply: admission } = await joinManager(endpoint, "driver", (opened) => {
        listen(opened, events);
        return opened.call(fromDriver.submit, submission);
      });
      const cutOff = (cause: Error) => {
        const lost = `Application ${admission.applicationId} lost its manager at ${endpoint.url}.`;
        fail(events, "MANAGER_LOST", `${lost} ${cause.message} Run the job again once the manager is up.`);
        opened.destroy();
      };
      channel = opened;
      opened.keepAlive(false);
      void opened.closed.then(cutOff);
      dropLease = holdLease(endpoint, admission, cutOff);
      return { executors: Math.max(1, admission.obtainable) };
    },

    launch(requests, { gang = false } = {}) {
      const members = requests.map(({ id, resource, env, preferredHosts }) => ({
        requestId: id,
        resource,
        env,
        preferredHosts: [...preferredHosts],
      }));
      if (gang) channel?.notify(fromDriver.requestGang, { members });
      else for (const member of members) channel?.notify(fromDriver.requestExecutor, member);
    },

    release: (id) => channel?.notify(fromDriver.release, { requestId: id }),

    follow: (source) => progress.follow(source),

    async stop(outcome) {
      end();
      progress.finish();
      // This timer is also what keeps the process alive until the manager has answered.
      const timer = setTimeout(() => channel?.destroy(), STOP_TIMEOUT_MS);
      // A connection that is gone has ended the application just as well.
      await channel?.call(fromDriver.finish, { succeeded: outcome === "succeeded" }).catch(() => {});
      await channel?.close();
      clearTimeout(timer);
    },

    abandon(outcome) {
      // A small message reaches the kernel before `notify` returns.
      if (end()) channel?.notify(fromDriver.finish, { succeeded: outcome === "succeeded" });
      progress.finish();
    },
  };
}
