import { parseDuration } from "@heddle/base";
import { parseConfig } from "@heddle/capacity-config";
import { MockSchedulerError } from "../error.js";
import { type JobOptions, MockCluster, type ReservationOptions } from "./cluster.js";
import type { ContainerOptions, MockJob } from "./job.js";

const duration = (text: string) => parseDuration(text, { orZero: true });
const CONTAINER_KEYS = ["containers", "size", "for", "gang", "prefer"];
const JOB_KEYS = [
  ...CONTAINER_KEYS,
  "queue",
  "user",
  "groups",
  "priority",
  "label",
  "master",
  "reservation",
  "on-late",
];
const RESERVATION_KEYS = ["containers", "size", "for", "gang", "queue", "user", "arrival", "deadline", "every"];

const FACTS = new Map<string, (job: MockJob) => string | number | undefined>([
  ...(["running", "waiting", "reserved", "warned", "completed", "preempted", "lost"] as const).map(
    (count) => [count, (job: MockJob) => job[count]] as const,
  ),
  ["state", (job) => job.application.state],
  ["queue", (job) => job.application.queue],
  ["nodes", (job) => job.nodes.join()],
  ["limit", (job) => job.why?.limit],
  ["setting", (job) => job.why?.setting],
  ["refused", (job) => job.refusal?.code],
]);

interface Statement {
  readonly line: number;
  readonly words: readonly string[];
  /** The indented lines below it. */
  readonly block: string[];
}

const invalid = (message: string) => new MockSchedulerError("INVALID_SCRIPT", message);
const failed = (message: string) => new MockSchedulerError("EXPECTATION_FAILED", message);

/** Plays a script on a new cluster, and returns that. Rejects at the first line that is wrong or does not hold. */
export async function runScript(text: string): Promise<MockCluster> {
  let cluster: MockCluster | undefined;
  for (const statement of statementsOf(text)) {
    try {
      if (!cluster && statement.words.join() === "config") {
        cluster = new MockCluster(await parseConfig(statement.block.join("\n")));
      } else {
        cluster ??= new MockCluster();
        await play(cluster, statement);
      }
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      const code = error instanceof MockSchedulerError ? error.code : "INVALID_SCRIPT";
      const { line } = statement;
      throw new MockSchedulerError(code, `Line ${line}: ${error.message}`, { part: "script", line, column: 1 });
    }
  }
  return cluster ?? new MockCluster();
}

/** The first statement sets the margin, so that a script may be an indented template string. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let margin: number | undefined;
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  for (const [index, line] of lines.entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const indent = line.search(/\S/);
    margin ??= indent;
    if (indent > margin) statements.at(-1)?.block.push(line);
    else statements.push({ line: index + 1, words: line.trim().split(/\s+/), block: [] });
  }
  return statements;
}

async function play(cluster: MockCluster, { words, block }: Statement): Promise<void> {
  const [verb = "", name = "", ...rest] = words;
  if (block.length > 0 && verb !== "config" && verb !== "expect") {
    throw invalid("Only config and expect have indented lines below them. Remove the indent from the next line.");
  }
  if (["advance", "lose", "finish", "cancel", "config"].includes(verb)) fields(rest, []);
  if (verb === "config") await refresh(cluster, name, block.join("\n"));
  else if (name === "") throw invalid(`"${verb}" needs a name or an amount after it.`);
  else if (verb === "node")
    cluster.addNode(name, rest[0] ?? "", { label: fields(rest.slice(1), ["label"]).get("label") });
  else if (verb === "submit") cluster.submit(name, jobOptions(fields(rest, JOB_KEYS)));
  else if (verb === "request") cluster.request(name, containerOptions(fields(rest, CONTAINER_KEYS)));
  else if (verb === "reserve") cluster.reserve(name, reservationOptions(fields(rest, RESERVATION_KEYS)));
  else if (verb === "cancel") cluster.cancel(name);
  else if (verb === "advance") cluster.advance(duration(name));
  else if (verb === "lose") cluster.loseNode(name);
  else if (verb === "finish") cluster.finish(name);
  else if (verb === "expect") expect(cluster.job(name), fields(rest, [...FACTS.keys()]), block);
  else
    throw invalid(
      `"${verb}" is not one of config, node, submit, request, reserve, cancel, advance, lose, finish and expect.`,
    );
}

async function refresh(cluster: MockCluster, word: string, text: string): Promise<void> {
  if (word !== "" && word !== "refused") throw invalid('Write "config" or "config refused", and the file below it.');
  const config = await parseConfig(text);
  try {
    cluster.refresh(config);
  } catch (error) {
    if (word && error instanceof MockSchedulerError && error.code === "REFRESH_REFUSED") return;
    throw error;
  }
  if (word) throw failed("The configuration was accepted.");
}

function expect(job: MockJob, wanted: ReadonlyMap<string, string>, phrases: readonly string[]): void {
  const said = job.why?.message ?? job.refusal?.message ?? job.application.outcome?.diagnostics ?? "";
  if (wanted.size + phrases.length === 0) throw invalid("Say what to expect, such as running=2.");
  for (const [key, value] of wanted) {
    const found = String(FACTS.get(key)?.(job) ?? "");
    if (found !== value) throw failed(`${job.name} has ${key}=${found}, not ${value}. ${said}`.trimEnd());
  }
  const missing = phrases.find((phrase) => !said.includes(phrase.trim()));
  if (missing) throw failed(`"${missing.trim()}" is not in what ${job.name} is told: "${said}"`);
}

function fields(words: readonly string[], known: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const word of words) {
    const [key = "", ...value] = word.split("=");
    if (!known.includes(key)) {
      throw invalid(`"${word}" is not known here. ${known.length > 0 ? `Use ${known.join(", ")}.` : "Remove it."}`);
    }
    if (found.has(key)) throw invalid(`${key} is given twice. Keep one.`);
    if ((key === "gang") !== (value.length === 0))
      throw invalid(`Write ${key === "gang" ? "gang alone" : `${key}=VALUE`}.`);
    found.set(key, value.join("="));
  }
  return found;
}

function integer(given: ReadonlyMap<string, string>, key: string): number | undefined {
  const text = given.get(key);
  if (text !== undefined && !/^-?\d+$/.test(text)) throw invalid(`${key} must be a whole number, not "${text}".`);
  return text === undefined ? undefined : Number(text);
}

function containerOptions(given: ReadonlyMap<string, string>): ContainerOptions {
  const length = given.get("for");
  return {
    containers: integer(given, "containers"),
    size: given.get("size"),
    durationMs: length === undefined ? undefined : duration(length),
    gang: given.has("gang"),
    prefer: given.get("prefer")?.split(","),
  };
}

const jobOptions = (given: ReadonlyMap<string, string>): JobOptions => ({
  ...containerOptions(given),
  queue: given.get("queue"),
  user: given.get("user"),
  groups: given.get("groups")?.split(","),
  priority: integer(given, "priority"),
  label: given.get("label"),
  master: given.get("master"),
  reservation: given.get("reservation"),
  onLate: onLate(given.get("on-late")),
});

function onLate(word: string | undefined): JobOptions["onLate"] {
  if (word === undefined || word === "continue" || word === "kill") return word;
  throw invalid(`on-late must be continue or kill, not "${word}".`);
}

function reservationOptions(given: ReadonlyMap<string, string>): ReservationOptions {
  const [durationMs, arrival, deadline, periodMs] = ["for", "arrival", "deadline", "every"].map((key) => {
    const text = given.get(key);
    return text === undefined ? undefined : duration(text);
  });
  if (durationMs === undefined || deadline === undefined)
    throw invalid("Give for= and deadline=, such as for=5m deadline=1h.");
  return { ...jobOptions(given), durationMs, arrival, deadline, periodMs };
}
