import { writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { isDebugged } from "@heddle/closures";
import { expect, onTestFinished, test, vi } from "vitest";
import { count, total } from "./fixtures/debugging/priced.js";
import { context, failure, folder } from "./workspace.js";

/** Does what an editor does: it finds lines through source maps, and shows `watched` at each stop. */
function attach(watched: string) {
  const [session, scripts, stops] = [new Session(), new Map(), []];
  session.connect();
  onTestFinished(() => session.disconnect());
  const mapOf = ({ sourceMapURL }) => new SourceMap(JSON.parse(atob(sourceMapURL.split(",")[1])));
  session.on("Debugger.scriptParsed", ({ params }) => scripts.set(params.scriptId, params));
  session.on("Debugger.paused", ({ params: { callFrames } }) => {
    const [{ callFrameId, location }] = callFrames;
    const script = scripts.get(location.scriptId);
    const line = location.lineNumber - script.startLine;
    const { originalLine } = mapOf(script).findEntry(line, location.columnNumber - (line ? 0 : script.startColumn));
    const request = { callFrameId, expression: watched, returnByValue: true };
    session.post("Debugger.evaluateOnCallFrame", request, (_, { result }) =>
      stops.push([originalLine + 1, result.value]),
    );
    session.post("Debugger.resume");
  });
  session.post("Debugger.enable");
  const script = [...scripts.values()].find(({ url }) => url.endsWith("/priced.ts"));
  function breakAt(line: number) {
    let lineNumber = 0;
    while (mapOf(script).findEntry(lineNumber, 999).originalLine !== line - 1) lineNumber++;
    session.post("Debugger.setBreakpointByUrl", { url: script.url, lineNumber });
  }
  return { stops, breakAt };
}

test("a breakpoint stops at each record of a function that is otherwise compiled, and nowhere else", async () => {
  const [ctx, path] = [await context({ cluster: "inline", executors: 1 }), join(folder(), "orders.csv")];
  writeFileSync(path, "amount,city\n1,Oslo\n2,Lima\n");
  expect(isDebugged()).toBe(false);
  const { stops, breakAt } = attach('typeof order === "object" ? { order, net, rate } : "outside"');
  for (const line of [8, 13]) breakAt(line);
  expect(await total(ctx, path, 10)).toBe(30);
  expect(stops).toEqual([
    [8, "outside"],
    [13, { order: { amount: "1", city: "Oslo" }, net: 1, rate: 10 }],
    [13, { order: { amount: "2", city: "Lima" }, net: 2, rate: 10 }],
  ]);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  expect((await failure(total(ctx, path, Symbol()))).message).toMatch(/priced\.ts:13:/);
  vi.restoreAllMocks();
});

test("so does a debugger statement, and the function still works on copies", async () => {
  const ctx = await context({ cluster: "inline", executors: 1 });
  const { stops } = attach("label + n");
  expect(await count(ctx, "at ")).toBe(2);
  expect(stops).toEqual([
    [23, "at 0"],
    [23, "at 1"],
  ]);
  vi.spyOn(process.stderr, "write").mockReturnValueOnce(true);
  const state = { calls: 0 };
  await ctx.range(0, 2).foreach(() => state.calls++);
  expect(state.calls).toBe(0);
});
