import type { Command } from "commander";

const APP = "application_1798761600000_0007";
const SCHEDULE = "schedule_1798761600000_0001";
const RESERVATION = "reservation_1798761600000_0001";

/** Each is shown in the help of the command that it calls. */
const EXAMPLES = [
  "run job.ts --executors 4 -- input.csv",
  "run job.ts --executors 4 --duration 20m --deadline 06:00 --detach",
  "run job.ts --detach --every 1d --deadline 06:00 --duration 20m",
  "inspect sales/",
  "inspect orders.csv --date-order dmy --types",
  "submit --queue etl --memory 2Gi --follow -- python3 train.py",
  "up --workers 4 --config heddle.yaml",
  "manager --host 0.0.0.0 --tls-cert cert.pem --tls-key key.pem --config heddle.yaml",
  "worker --cluster https://manager.example:8088 --resources memory=32Gi,vcores=8",
  "apps",
  "apps --user etl --status failed --since 1d",
  `apps ${APP} --json`,
  `wait ${APP} --timeout 2h`,
  "usage --since 7d --by queue",
  `why ${APP}`,
  "nodes --json",
  `logs ${APP} --follow`,
  "drain worker1:1 --timeout 10m",
  "undrain worker1:1",
  `kill ${APP}`,
  `move ${APP} adhoc`,
  `priority ${APP} 5`,
  "schedules",
  `schedules ${SCHEDULE} --json`,
  `schedules remove ${SCHEDULE}`,
  `schedules resume ${SCHEDULE}`,
  "dashboard",
  "queues",
  "queues apply heddle.yaml",
  "token create --user analyst",
  "token create --read-only --expires 365d",
  "token list",
  "token renew ID --expires 30d",
  "token confirm ID",
  "token revoke ID",
  "login https://manager.example:8088",
  "logout",
  "whoami",
  "backup heddle.backup",
  "restore heddle.backup --state /var/lib/heddle",
  "capacity check capacity-scheduler.xml --strict",
  "capacity explain capacity-scheduler.xml root.etl --resources memory=1Ti,vcores=256",
  "capacity diff old.xml new.xml --resources memory=1Ti,vcores=256 --max-loss 10%",
  "capacity convert heddle.yaml --output capacity-scheduler.xml",
  "simulate workload today.json --config now.yaml --config proposed.yaml --html report.html",
  'simulate tune today.json --config heddle.yaml --goal "root.adhoc.wait.p95<60s" --out tuned.yaml',
  'simulate size today.json --config heddle.yaml --goal "root.etl.deadlines.missed=0" --html size.html',
  "simulate preemption scenario.json",
  "snapshot --from-yarn http://yarn.example:8088",
  "reservation submit --executors 8 --duration 1h --arrival 22:00 --deadline 06:00 --every 1d",
  "reservation list --tz Europe/Berlin",
  `reservation update ${RESERVATION} --duration 90m`,
  `reservation delete ${RESERVATION}`,
  "reservation plan case.json --deadline 06:00",
  "init --queues etl=70,adhoc=30",
].map((line) => `heddle ${line}`);

export const pathOf = (command: Command): string =>
  command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();

const calls = (line: string, command: Command): boolean => `${line} `.startsWith(`${pathOf(command)} `);

/** A command's own examples or, for one that only groups others, the first of theirs. */
export function examplesOf(command: Command): string[] {
  const below = EXAMPLES.filter((line) => calls(line, command));
  const own = below.filter((line) => !command.commands.some((child) => calls(line, child)));
  return own.length > 0 ? own : below.slice(0, 1);
}

export function addExamples(command: Command): void {
  command.addHelpText("after", () => `\nExample:\n  ${examplesOf(command).join("\n  ")}`);
  command.commands.forEach(addExamples);
}
