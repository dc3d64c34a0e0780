// What a real Hadoop does is tested in interop/. These servers do what one cannot be made to.
import { once } from "node:events";
import { createServer } from "node:net";
import { PassThrough } from "node:stream";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Configuration, method, RpcClient } from "../dist/index.js";
import { prove } from "../dist/rpc/digest.js";
import { frameOf, readFrames } from "../dist/rpc/frames.js";
import { decodeSecrets, encodeSecrets } from "../dist/yarn/credentials.js";
import * as pb from "../gen/rpc.js";

const seed = 22;
const echo = method("echo", pb.UserInformation, pb.UserInformation);
const TOKEN = { identifier: Buffer.of(1, 2, 3), password: Buffer.of(4, 5, 6) };

/** `answer` gets each call's header and the rest of its frame, and gives the reply's header and body, or drops the call. */
async function serve(answer) {
  const server = createServer(async (socket) => {
    onTestFinished(() => void socket.destroy());
    socket.on("error", () => {});
    await once(socket, "readable");
    socket.read(7);
    readFrames(socket, (frame) => {
      const header = pb.RpcRequestHeader.decodeDelimited(frame);
      const reply = header.callId === -3 ? undefined : answer(header, frame, socket);
      if (!reply) return;
      const [more, ...body] = reply;
      socket.write(
        frameOf([pb.RpcResponseHeader.encode({ callId: header.callId >>> 0, status: 0, ...more }), ...body]),
      );
    });
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { host: "127.0.0.1", port: server.address().port };
}

const clientOf = (addresses, { settings = {}, identity = { user: "etl" } } = {}) => {
  const configuration = new Configuration(settings);
  const patience = { firstMs: 1, attempts: 3 };
  const client = new RpcClient({ title: "The server", protocol: "p", configuration, addresses, identity, patience });
  onTestFinished(() => client.close());
  return client;
};
const thrown = (name, errorMsg, status = 1) => [{ status, exceptionClassName: `org.apache.hadoop.${name}`, errorMsg }];
const DONE = () => [{}, pb.UserInformation.encode({ effectiveUser: "done" })];

test("a call keeps its id through a lost answer, a standby and a server that is not ready, and then stays put", async () => {
  const seen = [];
  const scripted = (name, ...steps) =>
    serve(({ callId, retryCount }, _, socket) => {
      seen.push(`${name} ${callId}.${retryCount}`);
      return steps.shift()(socket);
    });
  const client = clientOf([
    await scripted(
      "a",
      (socket) => void socket.destroy(),
      () => thrown("ipc.StandbyException", "standby"),
    ),
    await scripted(
      "b",
      () => thrown("ipc.StandbyException", "standby"),
      () => thrown("ipc.RetriableException", "soon"),
      DONE,
      DONE,
    ),
  ]);
  for (const _ of [1, 2]) expect(await client.call(echo, {})).toMatchObject({ effectiveUser: "done" });
  expect(seen).toEqual(["a 0.0", "b 0.1", "a 0.2", "b 0.3", "b 0.4", "b 1.0"]);
});

test.each([
  [
    "an exception",
    () => thrown("X$Full", "java.io.IOException: No room.\n\tat X.y(X.java:1)"),
    "HADOOP_REFUSED",
    /refused: No room\.$/,
  ],
  [
    "Kerberos",
    () => thrown("A", "SIMPLE authentication is not enabled.  Available:[TOKEN, KERBEROS]", 2),
    "HADOOP_UNSUPPORTED",
    /Kerberos/,
  ],
  [
    "a web server",
    (_, __, socket) => void socket.write("HTTP/1.1 400 Bad Request\r\n\r\n"),
    "HADOOP_UNAVAILABLE",
    /may be a web port/,
  ],
  [
    "half an answer",
    (_, __, socket) => void socket.end(Buffer.of(0, 0, 0, 9, 1)),
    "HADOOP_UNAVAILABLE",
    /middle of an answer/,
  ],
  ["silence", () => {}, "HADOOP_UNAVAILABLE", /no answer in 0.2 s/],
])("%s is an error that says so", async (_, answer, code, message) => {
  const client = clientOf([await serve(answer)], { settings: { "ipc.client.rpc-timeout.ms": "200" } });
  await expect(client.call(echo, {})).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ["auth-conf", /wire encryption.*hadoop.rpc.protection/],
  ["auth", /did not prove that it knows the token/],
])("a server that offers %s and does not know the token gets no call", async (qop, message) => {
  const challenge = Buffer.from(`realm="default",nonce="n",qop="${qop}"`);
  const auths = [{ method: "TOKEN", mechanism: "DIGEST-MD5", protocol: "", serverId: "default", challenge }];
  const replies = [
    { state: 1, auths },
    { state: 0, token: Buffer.from("rspauth=0") },
  ];
  const address = await serve(({ callId }) => (callId === -33 ? [{}, pb.RpcSasl.encode(replies.shift())] : DONE()));
  await expect(clientOf([address], { identity: { token: () => TOKEN } }).call(echo, {})).rejects.toThrow(message);
});

test("a token's proof is that of the JDK's client", () => {
  expect(prove(TOKEN, { realm: "default", nonce: "n", uri: "/default" }, "c")).toEqual({
    response: expect.stringContaining("response=bebb47541b8ebcc8a4961076e26674cb"),
    expected: "d6d5561ddb90dc1b534ded18adeef9c4",
  });
});

test("frames are read whole however their bytes are cut", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ size: "large" })), fc.integer({ min: 1, max: 300 }), async (texts, step) => {
      const bytes = Buffer.concat(
        texts.map((effectiveUser) => frameOf([pb.UserInformation.encode({ effectiveUser })])),
      );
      const [stream, read] = [new PassThrough(), []];
      readFrames(stream, (frame) => read.push(pb.UserInformation.decodeDelimited(frame).effectiveUser));
      for (let at = 0; at < bytes.length; at += step)
        await new Promise((done) => stream.write(bytes.subarray(at, at + step), done));
      await once(stream.end(), "end");
      expect(read).toEqual(texts);
    }),
    { seed, numRuns: 50 },
  ));

test("secrets of any length come back as they went", () => {
  const text = fc
    .tuple(fc.string({ unit: "grapheme" }), fc.constantFrom(0, 120, 250, 65_530))
    .map(([start, length]) => start + "x".repeat(length));
  fc.assert(
    fc.property(fc.dictionary(fc.stringMatching(/^[A-Z]+$/), text), (secrets) => {
      expect(decodeSecrets(encodeSecrets(secrets))).toEqual({ ...secrets });
    }),
    { seed, numRuns: 50 },
  );
});
