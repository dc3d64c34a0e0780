// Keys in bulk, in AssemblyScript. `src/records/keys/key-writer.ts` describes their encoding. Key `i` is the words from
// `offsets[i]` up to `offsets[i + 1]`.

export { decode, encode } from "./keys/encoding";
export { hash, sift } from "./keys/hashing";
export { follow, place, rehash } from "./keys/numbering";
export { gather, group, sort } from "./keys/sorting";
