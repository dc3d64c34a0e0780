import { execFile } from "node:child_process";
import { lookup } from "node:dns/promises";
import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { freePorts } from "../ports.js";
import { tool } from "../tools.js";
import type { Daemons } from "./daemons.js";

export const run = async (command: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(command, args)).stdout.trim();

/** Starts a database, and the daemon through which a controller learns of limits. `shared` are Slurm's own settings. */
async function startAccounting(daemons: Daemons, usr: string, port: number, shared: readonly string[]): Promise<void> {
  const { folder } = daemons;
  const [databasePort] = await freePorts(1);
  const { username } = userInfo();
  const database = ["--no-defaults", `--basedir=${usr}`, `--datadir=${folder}/database`, `--user=${username}`];
  const tuning = ["--innodb-flush-log-at-trx-commit=0", "--innodb-log-file-size=8M"];
  await run(`${usr}/bin/mariadb-install-db`, ...database, ...tuning, "--auth-root-authentication-method=normal");
  const address = ["--bind-address=127.0.0.1", `--port=${databasePort}`, `--socket=${folder}/database.sock`];
  daemons.start(`${usr}/sbin/mariadbd`, [...database, ...tuning, ...address]);
  await daemons.ready(() => statSync(join(folder, "database.sock")));
  const settings = [
    ...shared,
    ...["DbdHost=localhost", "DbdAddr=127.0.0.1", `DbdPort=${port}`, `PidFile=${folder}/accounting.pid`],
    ...["StorageType=accounting_storage/mysql", "StorageHost=127.0.0.1", `StoragePort=${databasePort}`],
    "StorageUser=root",
  ];
  writeFileSync(join(folder, "slurmdbd.conf"), `${settings.join("\n")}\n`, { mode: 0o600 });
  daemons.start(`${usr}/sbin/slurmdbd`, ["-D"]);
  await daemons.ready(() => run("sacctmgr", "--immediate", "add", "cluster", "test"));
}

/**
 * Starts a controller and three nodes on loopback, and points this process's environment at them.
 * With `limits`, it enforces what `sacctmgr` sets, and arrays hold at most four jobs.
 */
export async function startSlurm(daemons: Daemons, { limits = false } = {}): Promise<void> {
  const { folder } = daemons;
  const usr = tool("slurm", "usr");
  const libraries = join(usr, "lib", readdirSync(join(usr, "lib")).find((name) => name.includes("-linux-")) ?? "");
  const plugins = join(libraries, "slurm-wlm");
  // Slurm binds the address of the host's name.
  expect((await lookup(hostname(), 4)).address, "this machine's name must resolve to loopback").toMatch(/^127\./);
  vi.stubEnv("PATH", `${usr}/bin:${process.env.PATH}`);
  vi.stubEnv("LD_LIBRARY_PATH", `${libraries}:${plugins}`);
  vi.stubEnv("SLURM_CONF", join(folder, "slurm.conf"));

  const [controller, accounting, ...ports] = await freePorts(5);
  const nodes = ["n1", "n2", "n3"];
  const { username } = userInfo();
  const shared = [
    "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny",
    `SlurmUser=${username}`,
    `PluginDir=${plugins}`,
    `AuthInfo=socket=${folder}/munge.sock`,
  ];
  const enforcement = [
    "AccountingStorageType=accounting_storage/slurmdbd",
    "AccountingStorageHost=127.0.0.1",
    `AccountingStoragePort=${accounting}`,
    `AccountingStoragePass=${folder}/munge.sock`,
    "AccountingStorageEnforce=limits,qos",
    "MaxArraySize=4",
  ];
  const settings = [
    ...shared,
    ...(limits ? enforcement : []),
    "ClusterName=test",
    "SlurmctldHost=localhost(127.0.0.1)",
    `SlurmctldPort=${controller}`,
    `SlurmdUser=${username}`,
    `StateSaveLocation=${folder}/state`,
    `SlurmdSpoolDir=${folder}/spool-%n`,
    `SlurmctldPidFile=${folder}/controller.pid`,
    `SlurmdPidFile=${folder}/%n.pid`,
    `SlurmdLogFile=${folder}/%n.log`,
    "MailProg=/bin/true",
    "KillWait=10",
    "MessageTimeout=30",
    "ProctrackType=proctrack/linuxproc",
    "TaskPlugin=task/none",
    "SelectType=select/cons_tres",
    "SelectTypeParameters=CR_CPU_Memory",
    "SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1",
    "PreemptType=preempt/partition_prio",
    "PreemptMode=CANCEL",
    "DefMemPerCPU=256",
    "SlurmdParameters=config_overrides",
    ...nodes.map(
      (node, index) =>
        `NodeName=${node} NodeHostname=localhost NodeAddr=127.0.0.1 Port=${ports[index]} ` +
        `CPUs=${node === "n3" ? 1 : 32} RealMemory=65536`,
    ),
    "PartitionName=main Nodes=n1,n2 Default=YES State=UP MaxTime=60",
    "PartitionName=closed Nodes=n1,n2 State=DOWN",
    "PartitionName=spare Nodes=n3 State=UP PriorityTier=1",
    "PartitionName=urgent Nodes=n3 State=UP PriorityTier=2",
    ...(limits ? ["PartitionName=private Nodes=n1,n2 State=UP AllowAccounts=staff"] : []),
  ];
  writeFileSync(join(folder, "slurm.conf"), `${settings.join("\n")}\n`);
  writeFileSync(join(folder, "cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
  for (const name of ["state", ...nodes.map((node) => `spool-${node}`)]) mkdirSync(join(folder, name));
  // munged insists on a socket that everyone can reach.
  chmodSync(folder, 0o755);

  await run(`${usr}/sbin/mungekey`, "--create", `--keyfile=${folder}/key`);
  daemons.start(`${usr}/sbin/munged`, [
    "--foreground",
    ...["key-file=key", "socket=munge.sock", "pid-file=munge.pid", "seed-file=seed"].map(
      (setting) => `--${setting.replace("=", `=${folder}/`)}`,
    ),
  ]);
  await daemons.ready(() => statSync(join(folder, "munge.sock")));
  if (limits) await startAccounting(daemons, usr, accounting, shared);
  // The accounting plugin knows the controller by its name, and crashes under Debian's.
  symlinkSync(`${usr}/sbin/slurmctld-wlm`, join(folder, "slurmctld"));
  daemons.start(join(folder, "slurmctld"), ["-D"]);
  for (const node of nodes)
    daemons.start(`${usr}/sbin/slurmd-wlm`, ["-D", "-N", node, "-d", `${usr}/sbin/slurmstepd-wlm`]);
  await daemons.ready(async () => expect(await run("sinfo", "-h", "-o", "%T")).toBe("idle"));
}

/** Jobs are ended first, since they would outlive the daemons. */
export async function stopSlurm(daemons: Daemons): Promise<void> {
  try {
    await run("scancel", "--me");
    await daemons.ready(async () => expect(await run("squeue", "--noheader")).toBe(""));
  } finally {
    await daemons.stop();
  }
}
