import { rmSync } from "node:fs";
import { hostname } from "node:os";
import { Worker } from "node:worker_threads";
import { HeddleError, hasCode } from "@heddle/base";
import { forwardOutput } from "./executor/forward-output.js";
import { type ServiceLoaders, serveDriver } from "./executor/serve-driver.js";
import { sayWhy, vanish } from "./executor/vanish.js";
import { DRIVER_UNREACHABLE_STATUS } from "./executor-command.js";
import { spareTheOptimiser } from "./optimiser.js";
import { HEARTBEAT_INTERVAL_MS } from "./protocol.js";
import { adoptRegional } from "./regional.js";
import { readTicket, SECRET_VARIABLE, TICKET_VARIABLE, type Ticket } from "./ticket.js";

export interface ExecutorProcessOptions {
  /** Services installed beside this executor, for when the driver's paths mean nothing here. */
  readonly services?: ServiceLoaders;
  /** The parent keeps this process's output as a log, and holds its stdin open for as long as it should live. */
  readonly supervised?: boolean;
}

/** Starts the second thread, and resolves to the URL at which it serves the scratch files. */
function startAttendant(
  setting: { readonly ticket: Ticket; readonly scratch: string; readonly endsWithStdin: boolean },
  complain: (error: unknown) => void,
): Promise<string> {
  const free = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  setInterval(() => Atomics.store(free, 0, 1), HEARTBEAT_INTERVAL_MS / 2).unref();
  const attendant = new Worker(new URL("./attendant.entry.js", import.meta.url), {
    workerData: { ...setting, free },
    execArgv: [],
    // By default a thread reserves 512 MiB of addresses for code, and YARN counts those.
    resourceLimits: { maxYoungGenerationSizeMb: 4, codeRangeSizeMb: 16 },
  });
  attendant.on("error", (error) => {
    complain(error);
    vanish(setting.scratch);
  });
  return new Promise((resolve) => attendant.once("message", resolve));
}

/** Makes this process the executor that its environment describes. */
export async function runExecutor({ services, supervised = false }: ExecutorProcessOptions = {}): Promise<void> {
  const { [TICKET_VARIABLE]: written, HEDDLE_EXECUTOR_SCRATCH: scratch, HEDDLE_EXECUTOR_HOST: host } = process.env;
  if (!written || !scratch) {
    throw new HeddleError("INVALID_OPTION", "An executor needs its request's env and HEDDLE_EXECUTOR_SCRATCH.");
  }
  const ticket = readTicket(process.env);
  // Programs that tasks start have no need of the secret.
  for (const name of [TICKET_VARIABLE, SECRET_VARIABLE]) delete process.env[name];
  // Node has read it by now, and programs that tasks start may not know a locale by this spelling.
  if (ticket.lcAll === undefined) delete process.env.LC_ALL;
  else process.env.LC_ALL = ticket.lcAll;
  try {
    // So that a relative path in a task means what it does in the script.
    process.chdir(ticket.directory);
  } catch {
    // This machine lacks that folder, or this user may not enter it.
  }

  const complain = (error: unknown) => {
    sayWhy(error);
    if (!hasCode(error, "DRIVER_UNREACHABLE")) return;
    // No task has run, so there is nothing else to end.
    rmSync(scratch, { recursive: true, force: true });
    process.exit(DRIVER_UNREACHABLE_STATUS);
  };
  let attendance: Promise<string> | undefined;
  const attend = () => (attendance ??= startAttendant({ ticket, scratch, endsWithStdin: supervised }, complain));
  // A supervisor may go while this executor still waits for its driver.
  if (supervised) void attend();
  try {
    const driver = await serveDriver({
      ticket,
      scratch,
      filesUrl: attend,
      services,
      host: host ?? hostname(),
      adopt: adoptRegional,
    });
    // Joining need not wait for the second thread, but that must be on its way before a task can hold this one up.
    void attend();
    forwardOutput(driver, supervised);
    spareTheOptimiser();
    await driver.closed;
  } catch (error) {
    complain(error);
  }
  vanish(scratch);
}
