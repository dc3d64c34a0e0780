import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { joinGroup, sum } from "@heddle/group-ops";
import { expect, test } from "vitest";

const secret = "a secret with spaces, and é";
const total = (group) => group.allReduce(group.rank, sum);
const outcome = (promise) => promise.catch((error) => error);

/** Starts member 0 here, and gives its address. */
async function host(options) {
  let result = Promise.resolve();
  const address = await new Promise((onListening) => {
    result = outcome(joinGroup({ address: ":0", rank: 0, secret, onListening, ...options }, total));
  });
  return { address, result };
}

const spawnMember = (options) =>
  promisify(execFile)(
    process.execPath,
    [fileURLToPath(new URL("fixtures/member.mjs", import.meta.url)), JSON.stringify(options)],
    {
      env: { ...process.env, GROUP_SECRET: secret },
    },
  );

test("processes that someone else started form a group on loopback, and end by themselves", async () => {
  const { address, result } = await host({ size: 3 });
  const others = await Promise.all([1, 2].map((rank) => spawnMember({ address, rank, size: 3 })));
  expect(address).toMatch(/^127\.0\.0\.1:\d+$/);
  expect([await result, ...others.map(({ stdout }) => Number(stdout))]).toEqual([3, 3, 3]);
});

test("members may start before member 0", async () => {
  const { address, result } = await host({ size: 1 });
  await result;
  const early = joinGroup({ address, rank: 1, size: 2, secret }, total);
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(await Promise.all([early, joinGroup({ address, rank: 0, size: 2, secret }, total)])).toEqual([1, 1]);
});

test("a member that exits before the first call is named on every survivor", async () => {
  const { address, result } = await host({ size: 3 });
  const survivor = outcome(joinGroup({ address, rank: 1, size: 3, secret }, total));
  await spawnMember({ address, rank: 2, size: 3, exits: true });
  expect([await result, await survivor]).toMatchObject(Array(2).fill({ code: "MEMBER_LOST", members: [2] }));
});

test("a member that never arrives is named on every other", async () => {
  const { address, result } = await host({ size: 3, joinTimeoutMs: 1500 });
  const other = await outcome(joinGroup({ address, rank: 2, size: 3, secret }, total));
  expect([await result, other]).toMatchObject(Array(2).fill({ code: "MEMBER_MISSING", members: [1] }));
  const late = await outcome(joinGroup({ address, rank: 1, size: 3, secret, joinTimeoutMs: 200 }, total));
  expect(late).toMatchObject({ code: "MEMBER_MISSING", members: [0] });
});

test("a wrong secret is refused, and does not disturb the group", async () => {
  const { address, result } = await host({ size: 2 });
  const stranger = await outcome(joinGroup({ address, rank: 1, size: 2, secret: `${secret}!` }, total));
  expect(stranger.code).toBe("JOIN_REFUSED");
  expect([await joinGroup({ address, rank: 1, size: 2, secret }, total), await result]).toEqual([1, 1]);
});

test.each([
  [[{ rank: 1, size: 4 }], /member 1 expects a group of 4, and member 0 a group of 3/],
  [
    [
      { rank: 1, size: 3 },
      { rank: 1, size: 3 },
    ],
    /two processes claim to be member 1/,
  ],
])("members that were started wrongly are all told: %j", async (members, message) => {
  const { address, result } = await host({ size: 3 });
  const errors = await Promise.all([
    result,
    ...members.map((options) => outcome(joinGroup({ address, secret, ...options }, total))),
  ]);
  for (const error of errors)
    expect(error).toMatchObject({ code: "JOIN_REFUSED", message: expect.stringMatching(message) });
});

test.each([{ address: "localhost" }, { address: ":70000" }, { secret: "short" }, { rank: 2 }])(
  "%j is refused",
  async (wrong) => {
    const error = await outcome(joinGroup({ address: ":0", rank: 0, size: 2, secret, ...wrong }, total));
    expect(error.code).toBe("INVALID_ARGUMENT");
  },
);
