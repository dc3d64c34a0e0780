import { once } from "node:events";
import { createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { matchesAsOne, soundLength, sumsOf } from "../dist/hdfs/checksums.js";
import { Configuration, Hdfs } from "../dist/hdfs/index.js";
import { Fault, Link } from "../dist/hdfs/link.js";
import { headOf, receivePacket } from "../dist/hdfs/packets.js";
import { masked, shapeOf } from "../dist/hdfs/settings.js";

const [NONE, CRC32, CRC32C] = [0, 1, 2];
const SEEDED = { seed: 1, numRuns: 60 };

/** By its definition, a bit at a time. */
function crc32c(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  return ~crc >>> 0;
}

const noise = (length: number, seed: number) =>
  Buffer.alloc(length).map((_, at) => Math.imul((at + seed) ** 2, 0x9e3779b1) >>> 24);

const checksums = fc.record({
  type: fc.constantFrom(CRC32, CRC32C, CRC32C),
  bytesPerChecksum: fc.constantFrom(1, 100, 512, 512, 4096),
});
/** Half are whole chunks, which are checked as one. */
const lengths = fc.oneof(
  fc.integer({ min: 1, max: 70_000 }),
  fc.integer({ min: 1, max: 20 }).map((count) => 4096 * count),
);

test("each chunk's sum is its CRC", () => {
  expect(sumsOf({ type: CRC32C, bytesPerChecksum: 512 }, Buffer.from("123456789")).toString("hex")).toBe("e3069283");
  const property = fc.property(checksums, lengths, fc.nat(9999), (checksum, length, seed) => {
    const [data, size] = [noise(length, seed), checksum.bytesPerChecksum];
    const expected = Buffer.alloc(4 * Math.ceil(length / size));
    const sum = checksum.type === CRC32 ? crc32 : crc32c;
    for (let at = 0; at < length; at += size)
      expected.writeUInt32BE(sum(data.subarray(at, at + size)), (4 * at) / size);
    return sumsOf(checksum, data).equals(expected) && soundLength(checksum, data, expected) === length;
  });
  fc.assert(property, SEEDED);
});

test("sound chunks pass the quick check, which the slow one would otherwise hide", () => {
  const property = fc.property(fc.constantFrom(64, 512, 4096), fc.integer({ min: 64, max: 150 }), (size, count) => {
    const [checksum, data] = [{ type: CRC32C, bytesPerChecksum: size }, noise(size * count, count)];
    return matchesAsOne(checksum, data, Buffer.from(sumsOf(checksum, data)));
  });
  fc.assert(property, SEEDED);
});

test("a wrong bit in any byte of a packet's data or sums is found in its chunk", () => {
  const checksum = { type: CRC32C, bytesPerChecksum: 512 };
  const data = noise(6144, 1);
  const sums = Buffer.from(sumsOf(checksum, data));
  for (const [bytes, perChunk] of [
    [data, 512],
    [sums, 4],
  ] as const) {
    const found = Array.from(bytes, (byte, at) => {
      bytes[at] ^= 1 << (at % 8);
      const length = soundLength(checksum, data, sums);
      bytes[at] = byte;
      return length;
    });
    expect(found).toEqual(Array.from(bytes, (_, at) => 512 * Math.floor(at / perChunk)));
  }
});

test("the same wrong bit in two chunks does not cancel out", () => {
  const property = fc.property(checksums, fc.nat(4095), fc.integer({ min: 1, max: 15 }), (checksum, at, apart) => {
    const data = noise(65_536, at);
    const sums = Buffer.from(sumsOf(checksum, data));
    for (const place of [at, at + 4096 * apart]) data[place] ^= 4;
    return soundLength(checksum, data, sums) === at - (at % checksum.bytesPerChecksum);
  });
  fc.assert(property, SEEDED);
});

/** Gives links to a server that sends each the pieces it is given, and hangs up. */
async function sender() {
  let next: readonly Uint8Array[] = [];
  const server = createServer({ noDelay: true }, async (socket) => {
    socket.on("error", () => {});
    for (const piece of next) await setImmediate(socket.write(piece));
    socket.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (pieces: readonly Uint8Array[]) => {
    next = pieces;
    const link = new Link({ host: "127.0.0.1", port: Object(server.address()).port }, 60_000);
    onTestFinished(() => link.close());
    return link;
  };
}

test("packets are read as they were written, however they arrive", async () => {
  const linkTo = await sender();
  const anyChecksum = fc.oneof(checksums, fc.constant({ type: NONE, bytesPerChecksum: 512 }));
  const cuts = fc.array(fc.oneof(fc.nat(40), fc.nat(200_000)));
  const cases = fc.tuple(anyChecksum, fc.array(lengths, { maxLength: 4 }), cuts);
  const property = fc.asyncProperty(cases, async ([checksum, sizes, at]) => {
    const packets = [...sizes, 0].map((size, seqno) => ({
      data: noise(size, seqno),
      seqno,
      offsetInBlock: 2 ** 33 + seqno,
    }));
    const wire = Buffer.concat(
      packets.flatMap(({ data, ...header }) => [headOf({ ...header, lastPacketInBlock: false }, checksum, data), data]),
    );
    const ends = [...at.sort((a, b) => a - b), wire.length];
    const link = linkTo(ends.map((end, index) => wire.subarray(ends[index - 1], end)));
    for (const { data, offsetInBlock } of packets) {
      const received = await receivePacket(link, checksum, offsetInBlock);
      expect([received.data.equals(data), received.isCorrupt]).toEqual([true, false]);
    }
  });
  await fc.assert(property, SEEDED);
});

test("a packet that is damaged or cut short anywhere gives no wrong byte", async () => {
  const linkTo = await sender();
  const [checksum, data] = [{ type: CRC32C, bytesPerChecksum: 16 }, noise(40, 1)];
  const whole = Buffer.concat([
    headOf({ offsetInBlock: 64, seqno: 0, lastPacketInBlock: false }, checksum, data),
    data,
  ]);
  for (let at = 0; at < whole.length; at++) {
    await expect(receivePacket(linkTo([whole.subarray(0, at)]), checksum, 64)).rejects.toBeInstanceOf(Fault);
    const damaged = whole.map((byte, place) => (place === at ? ~byte : byte));
    await receivePacket(linkTo([damaged]), checksum, 64).then(
      ({ data: given, isCorrupt }) => expect(given).toEqual(isCorrupt ? data.subarray(0, given.length) : data),
      (error) => expect(error).toBeInstanceOf(Fault),
    );
  }
});

test.each([
  [undefined, 0o755],
  ["0077", 0o700],
  ["u=rwx,g=rx,o=", 0o750],
  ["a+r, u=rw", 0o644],
  ["=rwx,o-w", 0o770],
])("the umask %s is read as Hadoop reads it", (umask, mode) => {
  expect(masked(new Configuration(umask ? { "fs.permissions.umask-mode": umask } : {}), 0o777)).toBe(mode);
});

test.each([
  ["fs.permissions.umask-mode", "22"],
  ["dfs.checksum.type", "MD5"],
  ["dfs.blocksize", "1000"],
  ["dfs.bytes-per-checksum", "0"],
  ["dfs.ha.namenodes.ns", "a,b"],
])("%s = %s is named as a mistake", (name, value) => {
  const configuration = new Configuration({ [name]: value });
  const use = () => {
    new Hdfs(configuration, "ns", "etl").close();
    masked(configuration, 0o777);
    shapeOf(configuration, { blockSize: 2 ** 27, bytesPerChecksum: 512, replication: 3, checksumType: CRC32C });
  };
  const message = expect.stringContaining(name.replace("ha.namenodes", "namenode.rpc-address"));
  expect(use).toThrow(expect.objectContaining({ code: "HADOOP_MISCONFIGURED", message }));
});
