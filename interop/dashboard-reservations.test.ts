import { beforeEach, expect, test } from "vitest";
import { button, panel, shows, startDashboard } from "./browser.js";

const HOUR = 3_600_000;
const split = (nightly) => `version: 1\nqueues:\n  default: ${100 - nightly}%\n  nightly: ${nightly}%\n`;

const { open, cluster, client, at } = await startDashboard({ resources: "memory=2Gi,vcores=2" });
const booked = async () =>
  (await client.plans()).flatMap(({ queue, reservations }) => reservations.map((each) => ({ ...each, queue })));
beforeEach(async () => {
  for (const { id } of await booked()) await client.deleteReservation(id);
  await client.applyQueues(split(50));
});

function bookNightly() {
  const stages = [{ capability: { "memory-mb": 1024, vcores: 1 }, containers: 2, concurrency: 2, duration: HOUR }];
  const arrival = Date.now() + HOUR;
  const definition = {
    name: "billing",
    arrival,
    deadline: arrival + HOUR,
    period: 24 * HOUR,
    stages,
    interpreter: "R_ALL",
  };
  return client.submitReservation({ queue: "nightly", definition, user: "etl" });
}

async function openForm() {
  const page = await open(at("/reservations"), { timezoneId: "UTC" });
  await button(page, "New reservation").click();
  return { page, dialog: page.getByRole("dialog") };
}

test("previews of the queues and of a drain name a reservation, which is then shown at risk", async () => {
  const id = await bookNightly();
  const page = await open(at("/workers"));
  await button(page, `Drain ${(await client.nodes())[0].id}`).click();
  await shows(page.getByRole("dialog"), "This leaves 1 reservation at risk", "billing", id);
  await button(page.getByRole("dialog"), "Cancel").click();

  await page.goto(`${cluster.url}/cluster/queues`);
  const editor = panel(page, "Change the queues");
  await editor.getByRole("textbox").fill(split(25));
  await button(editor, "Check").click();
  await shows(editor, "This leaves 1 reservation at risk", "billing", id);
  await button(editor, "Apply").click();
  await shows(editor, "now in force");

  await page.goto(`${cluster.url}/cluster/reservations`);
  await shows(panel(page, "Reserved"), /billing.*AT RISK.*root\.nightly is guaranteed 1 GiB/);
  await client.applyQueues(split(50));
  await shows(panel(page, "Reserved"), /^(?!.*AT RISK).*billing/);
});

test("a stale preview does not overwrite another administrator's change", async () => {
  const page = await open(at("/queues"));
  const editor = panel(page, "Change the queues");
  await button(editor, "Start from the present ones").click();
  await button(editor, "Check").click();
  await shows(editor, "This can be applied.");
  await client.applyQueues(split(75));
  const standing = await client.queueProperties();
  await button(editor, "Apply").click();
  await shows(editor, "changed since that preview");
  expect(await client.queueProperties()).toEqual(standing);
  await button(editor, "Check").click();
  await shows(editor, "root.nightly loses", "changed since you started from them");
});

test("an open form keeps its queue when another user books, and places nothing in the past", async () => {
  const { page, dialog } = await openForm();
  const other = await bookNightly();
  await panel(page, "The plan of root.nightly").waitFor();
  await shows(dialog, "Reserve in root.default");
  const now = Date.now();
  await dialog.getByLabel("Not before").fill(new Date(now - 3 * HOUR).toISOString().slice(0, 16));
  await button(dialog, "Reserve").click();
  await button(dialog, "Done").click();
  const own = (await booked()).find(({ id }) => id !== other);
  expect(own.queue).toBe("root.default");
  expect(own.intervals[0].start).toBeGreaterThanOrEqual(now);
});

test.each(["30", "45"])(
  "a booking whose answer is lost, and is sent again for %s minutes, is made once",
  async (minutes) => {
    const { page, dialog } = await openForm();
    await page.route("**/reservation/submit", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(dialog, "Reserve").click();
    await shows(dialog, "The manager did not answer.");
    await dialog.getByLabel("Minutes").fill(minutes);
    await button(dialog, "Reserve").click();
    await button(dialog, "Done").click();
    expect(await booked()).toMatchObject([{ definition: { stages: [{ duration: 60_000 * minutes }] } }]);
  },
);

test("a preview shows all its errors, those of the reservations and of the queues alike", async () => {
  const id = await bookNightly();
  const page = await open(at("/queues"));
  const editor = panel(page, "Change the queues");
  async function check(text) {
    await editor.getByRole("textbox").fill(text);
    await button(editor, "Check").click();
  }
  await check("version: 1\nqueues:\n  other: 100%\n");
  await shows(
    editor,
    "It has 3 errors.",
    `root.nightly holds ${id}`,
    "root.default is removed",
    "root.nightly is removed",
  );
  await check(`version: 1\nqueues:\n${Array.from({ length: 210 }, (_, n) => `  q${n}: lots${n}\n`).join("")}`);
  await shows(editor, "lots0", "lots209");
});
