// Keys in bulk, in AssemblyScript. `src/records/keys/key-writer.ts` describes their encoding. Key `i` is the words from
// `offsets[i]` up to `offsets[i + 1]`.

export * from "./keys/encoding";
export * from "./keys/hashing";
export * from "./keys/numbering";
export * from "./keys/sorting";
