// V8 reserves 10 GiB of addresses for every WebAssembly memory, and YARN kills a container for addresses as it does for
// memory. `--disable-wasm-trap-handler` makes that 4 GiB, the most that a memory may grow to. Only V8's limit on that most
// makes it less. So the limit is low while a memory is made, and a memory that outgrows its reservation is moved.
import { setFlagsFromString } from "node:v8";

const FIRST_PAGES = 128;
const MOST_PAGES = 65_536;

const limitPages = (pages: number) => setFlagsFromString(`--wasm-max-mem-pages=${pages}`);

function sparingly<T>(make: () => T): T {
  for (let pages = FIRST_PAGES; ; pages *= 2) {
    limitPages(pages);
    try {
      return make();
    } catch (error) {
      // The memory starts larger than the limit.
      if (!(error instanceof RangeError) || pages === MOST_PAGES) throw error;
    } finally {
      limitPages(MOST_PAGES);
    }
  }
}

type Class = new (...args: unknown[]) => object;

/** From now on, a WebAssembly memory of this thread takes about as many addresses as it has bytes. */
export function reserveSparingly(): void {
  const wasm: Record<"Instance" | "Memory" | "Module", Class> &
    Record<"compile" | "instantiate", (...args: unknown[]) => Promise<unknown>> = Reflect.get(
    globalThis,
    "WebAssembly",
  );
  const { Instance, Memory } = wasm;
  wasm.Instance = new Proxy(Instance, { construct: (...call) => sparingly(() => Reflect.construct(...call)) });
  wasm.Memory = new Proxy(Memory, {
    // A shared memory cannot be moved.
    construct: (...call) =>
      call[1][0]?.shared ? Reflect.construct(...call) : sparingly(() => Reflect.construct(...call)),
  });
  wasm.instantiate = async (source, imports) => {
    if (source instanceof wasm.Module) return new wasm.Instance(source, imports);
    const module = await wasm.compile(source);
    return { module, instance: new wasm.Instance(module, imports) };
  };
}
