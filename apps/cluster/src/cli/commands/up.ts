import { counted, shellWord } from "@heddle/base";
import { isLabel } from "@heddle/manager/worker";
import { formatResource, parseResource, type Resource } from "@heddle/resources";
import type { DeviceIds } from "@heddle/runtime/devices";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ContainerFlags } from "../../executor-node.js";
import type { SiteOptions } from "../../server/site.js";
import { stopSignal, whenAborted } from "../../stop-signal.js";
import { machineShare } from "../../worker/machine-share.js";
import { type Offer, offersOf } from "../../worker/offer.js";
import { addContainerFlags } from "../flags/containers.js";
import { addHistoryFlags, type HistoryFlags, limitsOf } from "../flags/history.js";
import { addSiteFlags } from "../flags/site.js";
import { flagValue, wholeNumber } from "../flags/values.js";

const MAX_LOCAL_WORKERS = 256;

/** Checks the text at once, but keeps it: what it leaves out depends on the number of workers. */
const resourceText = flagValue((text) => {
  const { "memory-mb": memory, vcores } = parseResource(text, machineShare(1));
  if (memory > 0 && vcores > 0) return text;
  throw new InvalidArgumentError("A worker needs some memory and at least one vcore.");
});

function label(text: string): string {
  if (isLabel(text)) return text;
  throw new InvalidArgumentError("A worker has at most one label, of letters, digits, - and _.");
}

function deviceList(text: string, earlier: DeviceIds = {}): DeviceIds {
  const [, kind = "", list = ""] = /^([a-z][\w./-]*)=([\w/][^\s,=]*(?:,[\w/][^\s,=]*)*)$/i.exec(text) ?? [];
  const ids = list.split(",");
  if (!kind || /^(memory(-mb)?|vcores)$/i.test(kind))
    throw new InvalidArgumentError("Give a kind of device and its ids, such as gpu=0,2.");
  if (new Set(ids).size < ids.length || Object.hasOwn(earlier, kind))
    throw new InvalidArgumentError("Give each kind and each id once.");
  return { ...earlier, [kind]: ids };
}

const devicesOption = () =>
  new Option(
    "--devices <kind=ids>",
    "which devices are offered, such as gpu=0,2; repeatable (default: from 0 up)",
  ).argParser(deviceList);

const capacityOf = (text: string | undefined, workers: number): Resource =>
  text === undefined ? machineShare(workers) : parseResource(text, machineShare(workers));

const portOption = () =>
  new Option("--port <port>", "the port; 0 picks a free one").argParser(wholeNumber(0, 65535)).default(8088);
const stateOption = () =>
  new Option("--state <dir>", "folder for tokens and logs (default: HEDDLE_STATE, or ~/.heddle)");
const configOption = () =>
  new Option("--config <file>", "the queues, as a capacity-scheduler.xml or YAML (default: one queue, default)");
const siteOption = () => new Option("--site <file>", "a yarn-site.xml to layer the queues over");
const logOption = (level: string) =>
  new Option("--log-level <level>", "what is logged to standard error, as JSON lines unless that is a terminal")
    .choices(["debug", "info", "warn", "error", "silent"])
    .default(level);
interface ManagerFlags extends SiteOptions, HistoryFlags {
  readonly port: number;
  readonly state?: string;
  readonly config?: string;
  readonly site?: string;
  readonly logLevel: string;
}

interface WorkerFlags extends ContainerFlags {
  readonly cluster?: string;
  readonly state?: string;
  readonly ca?: string;
  readonly resources?: string;
  readonly labels?: string;
  readonly devices?: DeviceIds;
}

async function up({
  workers: count,
  workerResources,
  devices = {},
  ...flags
}: ManagerFlags & ContainerFlags & { workers: number; workerResources?: string; devices?: DeviceIds }) {
  const offers = count > 0 ? offersOf(capacityOf(workerResources, count), devices, count) : [];
  const { signal } = stopSignal();
  const [{ startLocalWorker }, { manager, folder, preamble }] = await Promise.all([
    import("../../local-workers.js"),
    openManager(flags, count),
  ]);
  const settings = {
    endpoint: { url: manager.url, token: manager.workerToken, ca: manager.ca },
    state: folder.path,
    flags,
  };
  const workers = offers.map((offer) => startLocalWorker({ ...settings, ...offer }));
  try {
    await Promise.race([Promise.all(workers.map((worker) => worker.joined)), whenAborted(signal)]);
    if (signal.aborted) return;
    const size = offers[0] ? `${counted(count, "worker")} of ${formatResource(offers[0].capacity)}` : "no workers";
    console.log(`Heddle is up at ${manager.url} with ${size}.`);
    console.log(`Dashboard: ${manager.dashboardLink()}`);
    advise([
      ...preamble,
      `heddle run examples/word-count.ts --cluster ${manager.url} -- FILE`,
      "heddle apps",
      "heddle nodes",
      "heddle queues",
    ]);
    await whenAborted(signal);
  } finally {
    await Promise.all([manager.close(), ...workers.map((worker) => worker.stop())]);
  }
}

async function manager(flags: ManagerFlags) {
  const { signal } = stopSignal();
  const { manager, preamble } = await openManager(flags);
  console.log(`The manager is up at ${manager.url}.`);
  // No link that signs in, since a service's output is kept where others can read it.
  advise([...preamble, `heddle worker --cluster ${manager.url}`, "heddle dashboard"]);
  await whenAborted(signal);
  await manager.close("leave-running");
}

async function worker({ cluster, state, ca, resources, labels, devices: listed = {}, ...flags }: WorkerFlags) {
  const { signal } = stopSignal();
  const [{ findManager, stateFolder }, { executorNode }, { runWorker }] = await Promise.all([
    import("@heddle/client/protocol"),
    import("../../executor-node.js"),
    import("../../worker/worker.js"),
  ]);
  const [{ capacity, devices }] = offersOf(capacityOf(resources, 1), listed, 1) as [Offer];
  const end = await runWorker({
    ...executorNode(capacity, stateFolder(state), flags),
    devices,
    label: labels,
    findManager: () => findManager({ cluster, state, ca }, "worker"),
    signal,
    onJoined: (nodeId, url) => console.log(`Joined ${url} as ${nodeId}, with ${formatResource(capacity)}.`),
  });
  if (end === "drained") console.log("This worker has been drained.");
}

async function openManager({ port, state, config: file, site, logLevel, ...address }: ManagerFlags, children = 0) {
  const [{ stateFolder }, { startManager }, { log }, config] = await Promise.all([
    import("@heddle/client/protocol"),
    import("../../server/server.js"),
    import("../../server/log.js"),
    file === undefined ? undefined : import("../queues/file.js").then(({ readQueues }) => readQueues(file, site)),
  ]);
  log.level = logLevel;
  // On a large machine V8 lets the heap grow to four times what is live before it collects. Twice is enough here.
  (await import("node:v8")).setFlagsFromString("--heap-growing-percent=100");
  const folder = stateFolder(state);
  const preamble = state || process.env.HEDDLE_STATE ? [`export HEDDLE_STATE=${shellWord(folder.path)}`] : [];
  return {
    manager: await startManager({ port, folder, config, address, children, past: limitsOf(address) }),
    folder,
    preamble,
  };
}

function advise(commands: readonly string[]): void {
  // In a checkout the command is not on the PATH.
  const heddle = process.env.npm_package_name === "heddle" ? "node dist/cli.js " : "heddle ";
  const lines = commands.map((line) => `  ${line.replace(/^heddle /, heddle)}\n`);
  console.log(`\nTry, in another terminal:\n${lines.join("")}\nCtrl-C stops it.`);
}

export function register(program: Command): void {
  addContainerFlags(addHistoryFlags(addSiteFlags(program.command("up"))))
    .description("start a manager and workers on this machine, in the foreground")
    .option("--workers <n>", "how many workers", wholeNumber(0, MAX_LOCAL_WORKERS), 2)
    .option(
      "--worker-resources <list>",
      "what each offers, such as memory=4Gi,vcores=2 (default: an equal share of this machine)",
      resourceText,
    )
    .addOption(devicesOption())
    .addOption(configOption())
    .addOption(siteOption())
    .addOption(portOption())
    .addOption(stateOption())
    .addOption(logOption("warn"))
    .action(up);

  addHistoryFlags(addSiteFlags(program.command("manager")))
    .description("start a manager alone, in the foreground")
    .addOption(configOption())
    .addOption(siteOption())
    .addOption(portOption())
    .addOption(stateOption())
    .addOption(logOption("info"))
    .action(manager);

  addContainerFlags(program.command("worker"))
    .description("start one worker, in the foreground")
    .option("--cluster <url>", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--ca <file>", "trust this certificate authority, in PEM (default: HEDDLE_CA, or the login's)")
    .option("--resources <list>", "what it offers, such as memory=4Gi,vcores=2 (default: this machine)", resourceText)
    .addOption(devicesOption())
    .option("--labels <label>", "its label, such as gpu; only applications that ask for it run there", label)
    .addOption(stateOption())
    .action(worker);
}
