import { execFile } from "node:child_process";
import { lookup } from "node:dns/promises";
import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { tool } from "../tools.js";
import { type Daemons, freePorts } from "./daemons.js";

export const run = async (command: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(command, args)).stdout.trim();

/** Starts a controller and three nodes on loopback, and points this process's environment at them. */
export async function startSlurm(daemons: Daemons): Promise<void> {
  const { folder } = daemons;
  const usr = tool("slurm", "usr");
  const libraries = join(usr, "lib", readdirSync(join(usr, "lib")).find((name) => name.includes("-linux-")) ?? "");
  const plugins = join(libraries, "slurm-wlm");
  // Slurm binds the address of the host's name.
  expect((await lookup(hostname(), 4)).address, "this machine's name must resolve to loopback").toMatch(/^127\./);
  vi.stubEnv("PATH", `${usr}/bin:${process.env.PATH}`);
  vi.stubEnv("LD_LIBRARY_PATH", `${libraries}:${plugins}`);
  vi.stubEnv("SLURM_CONF", join(folder, "slurm.conf"));

  const [controller, ...ports] = await freePorts(4);
  const nodes = ["n1", "n2", "n3"];
  const { username } = userInfo();
  const settings = [
    "ClusterName=test",
    "SlurmctldHost=localhost(127.0.0.1)",
    `SlurmctldPort=${controller}`,
    "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny",
    `SlurmUser=${username}`,
    `SlurmdUser=${username}`,
    `PluginDir=${plugins}`,
    `AuthInfo=socket=${folder}/munge.sock`,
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
  daemons.start(`${usr}/sbin/slurmctld-wlm`, ["-D"]);
  for (const node of nodes)
    daemons.start(`${usr}/sbin/slurmd-wlm`, ["-D", "-N", node, "-d", `${usr}/sbin/slurmstepd-wlm`]);
  await daemons.ready(async () => expect(await run("sinfo", "-h", "-o", "%T")).toBe("idle"));
}
