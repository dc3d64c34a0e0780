import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { project, until } from "../apps/cluster/test/job-process.js";
import { button, contrastsOf, follow, HOLDING, panel, shows, startDashboard } from "./browser.js";

const QUEUES = `version: 1
masters: 100%
queues:
  default: { capacity: 50%, max: 50% }
  nightly: 50%
`;
const HTML = `<img src=x onerror=alert(1)><script>alert("2")</script>`;

const { open, cluster, link, token, client, at } = await startDashboard({ resources: "memory=1Gi,vcores=1" }, QUEUES);
afterEach(async () => {
  for (const { id } of await client.applications({ states: ["ACCEPTED", "RUNNING"] })) await client.killApplication(id);
});

const folderWith = (files = {}, as = token) => project(files, { HEDDLE_CLUSTER: cluster.url, HEDDLE_TOKEN: as });

/** Starts an application that prints its name and stays. Resolves with its id. */
async function submit(name, as = token) {
  const program = ["sh", "-c", 'echo "$0"; exec sleep 600', name];
  const { stdout } = await folderWith({}, as).start(["submit", "--name", name, "--", ...program]).ended;
  return stdout.trim();
}

test("the printed link signs in, leaves no secret in the address, and says what to try", async () => {
  const page = await open(link);
  await shows(panel(page, "Nothing has run yet"), `heddle run examples/word-count.ts --cluster ${cluster.url}`);
  expect(page.url()).toBe(`${cluster.url}/cluster`);
  await page.reload();
  await shows(page.getByRole("banner"), "Live", "administrator");

  await button(page, "administrator").click();
  await page.getByRole("menuitem", { name: "Dark" }).click();
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(25, 25, 25)");
  await page.goto(`${cluster.url}/cluster/apps#code=expired`);
  await shows(page.getByRole("alert"), "That link has expired.", "You are still signed in");
  await button(page, "administrator").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.goto(`${cluster.url}/cluster/workers#code=expired`);
  await shows(page.getByRole("main"), "Sign in", "That link has expired.");

  await page.evaluate(() => localStorage.setItem("heddle-token", "of an older cluster"));
  await page.goto(`${cluster.url}/cluster/queues#code=expired`);
  await shows(page.getByRole("main"), "Sign in", "That link has expired.");
});

test("a job is followed to its end, with its stages, straggler, logs and deadline", async () => {
  const { root, start } = folderWith({
    "sums.ts": `${HOLDING}
      const ctx = await connect();
      await ctx.range(0, 12, { partitions: 12 })
        .map((n) => { if (n === 11) hold(); return [n % 3, n]; })
        .reduceByKey((a, b) => a + b, { partitions: 3 }).collect();`,
  });
  const job = start("run sums.ts --executors 1 --queue nightly --deadline +1h --duration 30m".split(" "));
  const page = await open(link);
  await follow(panel(page, "Running"), "sums.ts");
  await shows(panel(page, "Stages"), /Stage 1 RUNNING range → map → reduceByKey 11 \/ 12/, /Stage 2 WAITING/);
  await shows(panel(page, "Tasks"), "1 straggler", "Stage 1, partition 11");
  await shows(panel(page, "Logs of executor 1"), "holding");
  await shows(page.getByRole("region", { name: /^Deadline/ }), /73% is done\. At this pace.* before its deadline/);

  writeFileSync(join(root, "gate"), "");
  expect(await job.ended).toMatchObject({ code: 0 });
  await shows(page.getByRole("main"), "SUCCEEDED", "15 of 15", "12 records", /It ended .* before its deadline/);
  await shows(page.getByRole("log"), /^holding released ?$/);
  await page.getByRole("button", { name: /^Stage 2/ }).click();
  await page.reload();
  await panel(page, "Tasks of stage 2").locator("[data-state]").first().waitFor();
});

test("a failed task shows its error, its line of source and its input, all as text", async () => {
  const { run } = folderWith({
    "rows.txt": `fine\n${HTML} 2031-03-01T06:00:00Z\n`,
    "parse.ts": `import { connect } from "heddle";
      const ctx = await connect();
      await ctx.textFile("rows.txt")
        .map((row) => { if (row !== "fine") throw new Error("Bad row: " + row); return row; })
        .collect();`,
  });
  const [page, result] = await Promise.all([open(link), run("parse.ts", "--executors", "1")]);
  expect(result.code).toBe(1);
  await shows(panel(page, "Recent failures"), `Bad row: ${HTML} 2031-03-01T06:00:00Z`);
  await follow(panel(page, "Recent failures"), "parse.ts");
  await shows(panel(page, "Failures"), HTML, "parse.ts:4:", 'throw new Error("Bad row: " + row)', /rows\.txt, bytes 0/);
  expect(await panel(page, "Tasks").locator('rect[data-state="failed"]').count()).toBe(4);
});

test("a waiting job names who has its room; killing that one, by keyboard, lets it run", async () => {
  await submit(HTML);
  const job = 'import { connect } from "heddle"; await (await connect()).range(0, 1).count();';
  const second = folderWith({ "second.ts": job }).run("second.ts", "--executors", "1");
  const page = await open(link);
  await follow(panel(page, "Waiting"), "second.ts");
  await shows(page.getByRole("main"), "WAITING", "Why it waits", "Waiting for a container of 1 GiB and 1 core");
  await shows(page.getByRole("main"), `used by ${HTML}`, "Setting: root.default.maximum-capacity");
  await shows(panel(page, "Its queue, and those that hold the room"), "default", "1 running, 1 waiting");

  await follow(page, HTML);
  await shows(page.getByRole("heading", { level: 1 }), HTML);
  await shows(page.getByRole("log"), HTML);
  expect(await page.title()).toBe(`${HTML} · Heddle`);
  expect(await page.locator("main img, main script").count()).toBe(0);

  await page.getByRole("button", { name: /^Kill/ }).press("Enter");
  await button(page.getByRole("dialog"), "Cancel").and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("main"), "KILLED", "It was killed by the administrator.");
  expect(await second).toMatchObject({ code: 0 });

  await follow(page, "Applications");
  await page.getByRole("searchbox").pressSequentially("IMG onerror");
  await shows(page.getByRole("main"), /Killed 1.* 1 application/);
  await page
    .getByText(/^running/)
    .first()
    .click();
  await page.reload();
  await shows(page.getByRole("main"), /Killed 1.* 0 applications/);
});

test("applications are found by number, user, queue and age, and their usage adds up as the command's does", async () => {
  const { token: own } = await client.createToken({ role: "user", user: "billing" });
  const { stdout } = await folderWith({}, own).start("submit --name invoices --queue nightly -- sleep 1".split(" "))
    .ended;
  await folderWith().start(["wait", stdout.trim()]).ended;
  const other = await submit("other");
  const page = await open(at("/apps"));
  const main = page.getByRole("main");
  await page.getByRole("searchbox").pressSequentially(`#${Number(other.split("_").at(-1))}`);
  await page.reload();
  await shows(main, /other #\d+ .* 1 application/);
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("User", { exact: true }).fill("billing");
  await page.getByLabel("Submitted", { exact: true }).selectOption("In the last hour");
  await shows(main, /invoices .* 1 application/);
  await page.getByLabel("Queue", { exact: true }).fill("default");
  await shows(main, "0 applications");

  await follow(page, "Usage");
  const usage = JSON.parse((await folderWith().start(["usage", "--by", "user", "--json"]).ended).stdout);
  const { memorySeconds } = usage.find(({ user }) => user === "billing");
  await shows(page.getByRole("row").filter({ hasText: "billing" }), Math.round(memorySeconds).toLocaleString("en-GB"));
  await shows(page.getByRole("figure"), "billing");
  await page.getByRole("figure").locator(".recharts-bar-rectangle path").first().waitFor();
  await page.getByText("By queue").click();
  await page.getByText("24h").click();
  await follow(panel(page, "Totals by queue"), "root.nightly");
  await shows(main, /^(?!.*other #).*invoices/);
});

test("a reservation is made in the viewer's zone; a refusal offers the earliest fit; one is deleted", async () => {
  const page = await open(at("/reservations?queue=root.nightly"), { timezoneId: "Asia/Kolkata" });
  const dialog = page.getByRole("dialog");
  const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  async function reserve(name) {
    await button(page, "New reservation").click();
    const fields = { Name: name, Minutes: "60", "Not before": `${day}T10:00`, Deadline: `${day}T11:00` };
    for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
    await button(dialog, "Reserve").click();
  }
  const booked = async () =>
    (await client.plans({ queue: "root.nightly" }))[0].reservations.map(({ definition, intervals }) => [
      definition.name,
      new Date(intervals[0].start).toISOString().slice(11, 16),
    ]);

  await reserve(HTML);
  await button(dialog, "Done").click();
  await dialog.waitFor({ state: "detached" });
  await reserve("later");
  await shows(dialog, "Refused", "no room to run 1 container of 1 GiB and 1 core for 1h.", /be accepted is .*12:00/);
  expect(await dialog.innerText()).not.toMatch(/stage|gang/);
  await dialog.getByRole("button", { name: /^Reserve to end by .*12:00$/ }).click();
  await button(dialog, "Done").click();
  expect((await booked()).sort()).toEqual([
    [HTML, "04:30"],
    ["later", "05:30"],
  ]);
  await page.getByText("7d").click();
  await shows(page.getByRole("figure"), HTML, "later", "capacity");

  await button(page, `Delete ${HTML}`).click();
  await button(dialog, "Delete").click();
  await button(page, `Delete ${HTML}`).waitFor({ state: "detached" });
  expect(await booked()).toEqual([["later", "05:30"]]);
  await button(page, "Delete later").click();
  await button(dialog, "Delete").click();
  await shows(panel(page, "Reserved"), "Nothing yet.");
});

test("a configuration is checked, compared and only then applied", async () => {
  const page = await open(at("/queues"));
  const editor = panel(page, "Change the queues");
  await editor.getByRole("textbox").fill(QUEUES.replace("nightly: 50%", "nightly: fifty"));
  await button(editor, "Check").click();
  await shows(editor, "This would be refused.", "line 5");
  expect(await button(editor, "Apply").isDisabled()).toBe(true);

  await editor.getByRole("textbox").fill(`${QUEUES.replace("capacity: 50%", "capacity: 25%")}  adhoc: 25%\n`);
  await follow(page, "Workers");
  await page.goBack();
  await page.goto("about:blank");
  await page.goBack();
  await button(editor, "Check").click();
  await shows(editor, /root\.default loses up to \d+% 1 GiB, 1 core → 512 MiB/, "root.adhoc added");
  expect(JSON.stringify(await client.queues())).not.toContain("adhoc");
  await button(editor, "Apply").click();
  await shows(panel(page, "Who has what"), "adhoc 512 MiB");
  await page.reload();
  expect(await editor.getByRole("textbox").inputValue()).toBe("");
});

test("a user sees and may do only what is theirs, until their token is revoked", async () => {
  const user = await client.createToken({ role: "user", user: "reports" });
  const [secret] = await Promise.all([submit("payroll"), submit("weekly", user.token)]);
  const page = await open(`${cluster.url}/cluster/apps`);
  await page.getByLabel("Token").fill(user.token);
  await page.keyboard.press("Enter");
  await shows(page.getByRole("main"), "weekly", "1 application");
  for (const [view, text] of Object.entries({
    Overview: /counts and lists only your jobs.*Running \d only your jobs.*weekly/,
    Workers: "2 workers",
    Queues: "Who has what",
  })) {
    await follow(page, view);
    await shows(page.getByRole("main"), text);
    expect(await page.getByRole("main").innerText()).not.toMatch(/payroll|Drain\s|Change the queues/);
  }
  await page.goto(`${cluster.url}/cluster/app/${secret}`);
  await shows(page.getByRole("alert"), 'does not belong to "reports"');
  await client.revokeToken(user.id);
  await shows(page.getByRole("main"), "Sign in");
});

test("every view fits a narrow window, whatever the length of a name", async () => {
  const id = await submit("W".repeat(200));
  const page = await open(link, { viewport: { width: 340, height: 700 } });
  await shows(page.getByRole("banner"), "Live");
  for (const path of ["", "apps", `app/${id}`, "schedules", "usage", "queues", "reservations", "workers"]) {
    await page.goto(`${cluster.url}/cluster/${path}`);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(340);
  }
});

test.each(["light", "dark"])("every kind of badge has a contrast of 4.5:1 in the %s scheme", async (colorScheme) => {
  const page = await open(at("/apps"), { colorScheme });
  for (const program of ["true", "false"]) await folderWith().start(["submit", "--", program]).ended;
  await client.killApplication(await submit("killed"));
  await submit("running");
  await submit("waiting");
  await shows(page.getByRole("table"), "RUNNING", "WAITING", "SUCCEEDED", "FAILED", "KILLED");
  const measured = await contrastsOf(page.locator(".mantine-Badge-root"));
  await follow(page, "waiting");
  await shows(page.getByRole("main"), "Why it waits");
  measured.push(...(await contrastsOf(page.locator(".mantine-Alert-title"))));
  expect(measured.filter(({ ratio }) => !(ratio >= 4.5))).toEqual([]);
});

test("a worker's drain is undone while it is busy, and takes its course once it is not", async () => {
  const app = await submit("tenant");
  const { id } = await until(async () => (await client.nodes()).find(({ numContainers }) => numContainers > 0));
  const page = await open(at("/workers"));
  async function confirm(verb, object, health) {
    await button(page, `${verb} ${object}`).click();
    await button(page.getByRole("dialog"), verb).click();
    await shows(page.getByRole("row").filter({ hasText: id }), health);
  }
  await confirm("Drain", id, "DRAINING");
  await confirm("Undo drain", `of ${id}`, "HEALTHY");
  await client.killApplication(app);
  await confirm("Drain", id, "DRAINED");
  expect(await client.node(id)).toMatchObject({ state: "DECOMMISSIONED" });
});
