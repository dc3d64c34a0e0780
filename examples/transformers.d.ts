// What embeddings.ts uses of a library that is too large to install for a type check.
declare module "@huggingface/transformers" {
  interface Extractor {
    (texts: string[], options: { pooling: "mean"; normalize: boolean }): Promise<{ tolist(): number[][] }>;
    readonly tokenizer: { encode(text: string): number[] };
    dispose(): Promise<void>;
  }
  export function pipeline(task: "feature-extraction", model: string, options: object): Promise<Extractor>;
}
