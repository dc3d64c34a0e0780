// jobs/library.ts in DuckDB's Node client, which calls dayjs from a scalar function. Usage: duckdb-library.mjs INPUT
import { DuckDBInstance, DuckDBScalarFunction, VARCHAR } from "@duckdb/node-api";
import dayjs from "dayjs";

const instance = await DuckDBInstance.create(":memory:", { threads: "2" });
const db = await instance.connect();
db.registerScalarFunction(
  DuckDBScalarFunction.create({
    name: "minute_label",
    parameterTypes: [VARCHAR],
    returnType: VARCHAR,
    mainFunction(_, chunk, labels) {
      const times = chunk.getColumnVector(0);
      for (let row = 0, rows = chunk.rowCount; row < rows; row++) {
        labels.setItem(row, dayjs(times.getItem(row)).format("ddd D MMM, h:mm A"));
      }
      labels.flush();
    },
  }),
);

const started = performance.now();
const reader = await db.runAndReadAll(
  `SELECT minute_label(time) AS label, sum(amount) AS total
   FROM read_ndjson($input, columns = {'time': 'VARCHAR', 'amount': 'BIGINT'})
   GROUP BY label ORDER BY total DESC LIMIT 10`,
  { input: process.argv[2] },
);
const result = reader.getRows().map(([label, total]) => [label, Number(total)]);
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000, result }));
db.closeSync();
