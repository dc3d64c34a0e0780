import { once } from "node:events";
import { createServer } from "node:net";
import { dialPipe, listenForPipes } from "@heddle/transport";
import { expect, onTestFinished, test } from "vitest";

function collector() {
  const space = Buffer.alloc(3);
  const reader = {
    text: "",
    isEnded: false,
    space: () => space,
    filled(count) {
      reader.text += space.toString("latin1", 0, count);
      return true;
    },
    ended: () => (reader.isEnded = true),
  };
  return reader;
}

async function writer() {
  const readers = [];
  const listener = await listenForPipes({ host: "127.0.0.1", secret: "right" }, (id, outlet) => {
    readers.push(id);
    outlet.write([Buffer.from("hello, "), Buffer.from("reader")]);
    void outlet.end();
  });
  onTestFinished(() => listener.close());
  return { address: listener.address, readers };
}

test("bytes arrive in the reader's own space", async () => {
  const [{ address, readers }, reader] = [await writer(), collector()];
  await dialPipe(address, { secret: "right", id: 7 }, reader).opened;
  await expect.poll(() => reader.isEnded, { timeout: 30_000 }).toBe(true);
  expect([readers, reader.text]).toEqual([[7], "hello, reader"]);
});

test("a reader with the wrong secret is told nothing", async () => {
  const [{ address, readers }, reader] = [await writer(), collector()];
  await expect(dialPipe(address, { secret: "wrong", id: 7 }, reader).opened).rejects.toMatchObject({
    code: "UNAUTHORIZED",
  });
  expect([readers, reader.text]).toEqual([[], ""]);
});

test("a writer that does not know the secret is not heard", async () => {
  const echo = createServer((socket) => socket.on("error", () => {}).pipe(socket));
  await once(echo.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void echo.close());
  const reader = collector();
  const { opened } = dialPipe({ host: "127.0.0.1", port: echo.address().port }, { secret: "right", id: 7 }, reader);
  await expect(opened).rejects.toMatchObject({ code: "UNAUTHORIZED" });
  expect(reader.text).toBe("");
});
