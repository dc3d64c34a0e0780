// Memory for results. After each 64 MiB of new buffers V8 starts to mark the heap, but takes so long over it that
// several results which a loop has dropped pile up. So a large result comes with a collection, if the heap is small.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { collectGarbage } from "@heddle/runtime";

const COLLECT_BYTES = 2 ** 25;
/** From here on, addresses are scarcer than time: YARN counts those of a result that has yet to be freed. */
const COLLECT_FIRST_BYTES = 2 ** 27;

/** V8 then collects at once if it is due to, where otherwise it would start to mark. */
function withoutMarking<T>(allocate: () => T): T {
  setFlagsFromString("--no-incremental-marking");
  try {
    return allocate();
  } finally {
    setFlagsFromString("--incremental-marking");
  }
}

/** Its contents are arbitrary. */
export function allocateBytes(length: number): Buffer {
  const allocate = () => Buffer.allocUnsafeSlow(length);
  const before = length < COLLECT_BYTES ? undefined : getHeapStatistics();
  if (!before || before.used_heap_size >= length) return allocate();
  if (length >= COLLECT_FIRST_BYTES) {
    collectGarbage();
    return allocate();
  }
  // Marking that is under way would make the next collection take twice as long. Until filled, the pages are only addresses.
  const bytes = withoutMarking(allocate);
  const hasFreed = getHeapStatistics().external_memory < before.external_memory + length / 2;
  if (!hasFreed) collectGarbage();
  return bytes;
}
