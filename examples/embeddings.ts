// npm install @huggingface/transformers
// heddle run examples/embeddings.ts -- TEXTS OUTPUT
// Embeds each line of a file, a directory or a glob. Kill it and run it again, and it goes on from where it was.
import { pipeline } from "@huggingface/transformers";
import { connect } from "heddle";

const [input, output] = process.argv.slice(2);
if (!input || !output) {
  console.error("usage: heddle run examples/embeddings.ts -- TEXTS OUTPUT");
  process.exit(2);
}

const ctx = await connect();
const model = ctx.perExecutor(
  () =>
    pipeline("feature-extraction", "Xenova/all-MiniLM-L6-v2", {
      // A quantized model scales its numbers to the batch, so a text's vector would depend on its neighbours.
      dtype: "fp32",
      // There is an executor for each core.
      session_options: { intraOpNumThreads: 1 },
    }),
  (extractor) => extractor.dispose(),
);

/** Texts of one length go to the model together. Padding would waste time, and could change a vector's last digits. */
async function embed(texts: string[]) {
  const extractor = await model.get();
  const rows = texts.map((text) => ({ text, tokens: extractor.tokenizer.encode(text).length, vector: [] as number[] }));
  for (const length of new Set(rows.map(({ tokens }) => tokens))) {
    const alike = rows.filter(({ tokens }) => tokens === length);
    const vectors = await extractor(
      alike.map(({ text }) => text),
      { pooling: "mean", normalize: true },
    );
    const list: number[][] = vectors.tolist();
    for (const [at, row] of alike.entries()) row.vector = list[at] ?? [];
  }
  return rows;
}

const { rows } = await ctx
  // A little text is much work, so the splits are small.
  .textFile(input, { splitSize: 64 * 1024 })
  // The first call may have to download the model.
  .mapAsync(embed, { batch: 16, concurrency: 1, timeout: 600_000 })
  // Change `version` to take up a new release of the model, which Heddle cannot see.
  .memoize({ directory: `${output}.memo`, version: "1" })
  .saveAsParquet(output, { mode: "overwriteAll" });
await ctx.close();

console.log(`${rows} vectors are in ${output}`);
