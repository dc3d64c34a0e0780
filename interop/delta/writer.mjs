// Appends batches to a table, each as a transaction, from the first on every run. Usage: writer.mjs TABLE NAME BATCHES ROWS
import { write } from "../../packages/storage/dist/index.js";

const [path, writer, batches, rows] = process.argv.slice(2);
const schema = { writer: "string", batch: "int32", row: "int32" };
for (let batch = 0; batch < Number(batches); batch++) {
  const records = Array.from({ length: Number(rows) }, (_, row) => ({ writer, batch, row }));
  const saved = await write("delta", path, records, { mode: "append", schema, txn: { appId: writer, version: batch } });
  if (saved.rows > 0) console.log(batch);
}
