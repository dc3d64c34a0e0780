// Hadoop itself answers the tests of interop/webhdfs.test.ts.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { read } from "../../dist/index.js";

async function serve(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test("a namenode that hangs up is asked again, and a datanode that does is passed over", async () => {
  const dead = await serve((request) => request.socket.destroy());
  const alive = await serve((_, response) => response.end("a\nb\n"));
  let hangUps = 2;
  const namenode = await serve(({ url, socket }, response) => {
    if (hangUps-- > 0) return socket.destroy();
    if (url.includes("op=OPEN"))
      return response.writeHead(307, { location: `http://${url.includes("excludedatanodes") ? alive : dead}/` }).end();
    const FileStatus = { type: "FILE", length: 4, blockSize: 1024, fileId: 1 };
    response.end(JSON.stringify({ FileStatus, BlockLocations: { BlockLocation: [] } }));
  });
  expect(await read("text", `webhdfs://${namenode}/lines`).toArray()).toEqual(["a", "b"]);
  hangUps = 3;
  await expect(read("text", `webhdfs://${namenode}/lines`).toArray()).rejects.toMatchObject({ code: "STORE_FAILED" });
});
