// What needs no server. The rest is in interop/.
import { inspect } from "node:util";
import { read } from "@heddle/storage";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { RowBuffer } from "../../dist/tables/postgres/client/row-buffer.js";
import { Server } from "../../dist/tables/postgres/client/server.js";
import { qualified, tableNamed } from "../../dist/tables/postgres/client/sql.js";

const SEEDED = { seed: 21 };
const names = fc.string({ unit: fc.constantFrom(...'aB."é; \n'), minLength: 1, maxLength: 8 });

test("a URL's parts come from it, then from the environment", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries({
    PGHOST: "db.test",
    PGPORT: "1",
    PGPASSWORD: "secret",
    PGSSLMODE: "require",
  }))
    vi.stubEnv(name, value);
  expect(new Server("postgresql://ann@/shop")).toMatchObject({
    name: "ann@db.test:1/shop",
    login: { password: "secret" },
    tls: { isOptional: false, verifies: "nothing" },
  });
  expect(new Server("postgres://ann:a@b@[::1]:2/x?ssl=true&dbname=a+%20b")).toMatchObject({
    name: "ann@[::1]:2/a+ b",
    login: { password: "a@b" },
    tls: { verifies: "issuer and name" },
  });
  expect(new Server("postgres://ann@%2Frun%2Fdb/shop")).toMatchObject({ host: "/run/db", tls: undefined });
});

test("a password is never shown, even if it was not escaped", () => {
  const punctuation = fc.string({ unit: fc.constantFrom(..."@:/?#%&=[], 1"), maxLength: 3 });
  fc.assert(
    fc.property(punctuation, punctuation, (a, b) => {
      const password = `${a}swordfish${b}swordfish`;
      const shown = (url) => {
        try {
          return inspect(new Server(url)) + JSON.stringify(new Server(url));
        } catch (error) {
          return inspect(error);
        }
      };
      for (const url of [`postgres://ann:${password}@db.test/shop`, `postgres://ann@db.test/shop?password=${password}`])
        expect(shown(url)).not.toContain("swordfish");
      expect(new Server(`postgres://ann:${encodeURIComponent(password)}@db.test`).login.password).toBe(password);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test("any table's name is read back from its quoted form", () => {
  fc.assert(
    fc.property(fc.option(names, { nil: undefined }), names, (schema, name) => {
      expect(tableNamed(qualified({ schema, name }))).toEqual({ schema, name });
    }),
    SEEDED,
  );
  expect(tableNamed("sales.Order lines")).toEqual({ schema: "sales", name: "Order lines" });
});

test.each([
  [undefined, /either a table or a query/],
  [{ table: "a", query: "b" }, /either a table or a query/],
  [{ tabel: "a" }, /no option 'tabel'/],
  [{ table: "a.b.c" }, /double quotes/],
  [{ table: "é".repeat(32) }, /63 bytes/],
  [{ table: "a", maxConnections: 1 }, /at least 2/],
  [{ query: "b", values: [undefined] }, /values has undefined/],
])("the options %j are refused at once", (options, message) => {
  expect(() => read("postgres", "postgres://ann@db.test/shop", options)).toThrow(message);
});

test("rows are told from other messages, wherever the stream is cut", () => {
  const message = fc.tuple(fc.constantFrom("D", "N"), fc.oneof(fc.nat(20), fc.constant(300_000)), fc.nat(255));
  fc.assert(
    fc.property(
      fc.array(message),
      fc.array(fc.integer({ min: 1, max: 70_000 }), { minLength: 1 }),
      (messages, cuts) => {
        const whole = messages.map(([kind, length, fill]) => {
          const bytes = Buffer.alloc(7 + length, fill);
          bytes.writeUInt32BE(6 + length, bytes.write(kind));
          return bytes;
        });
        const [stream, found] = [Buffer.concat(whole), { D: [], N: [] }];
        const buffer = new RowBuffer((other) => found.N.push(other));
        const take = () => {
          const { bytes, starts } = buffer.take();
          for (const start of starts)
            found.D.push(bytes.subarray(start - 7, start - 6 + bytes.readUInt32BE(start - 6)));
        };
        for (let at = 0, turn = 0; at < stream.length; turn++) {
          const end = at + (cuts[turn] ?? 65_536);
          buffer.add(stream.subarray(at, end));
          if (buffer.isFull) take();
          at = end;
        }
        take();
        for (const kind of ["D", "N"])
          expect(
            Buffer.concat(found[kind]).equals(Buffer.concat(whole.filter((_, at) => messages[at][0] === kind))),
          ).toBe(true);
      },
    ),
    SEEDED,
  );
});
