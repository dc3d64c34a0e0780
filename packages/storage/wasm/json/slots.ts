// The fields that are needed, and how one is found by its name.

// A slot is a needed field, and slot 0 is the line itself. Each is described by four integers, at these offsets.
export const SLOT_BYTES = 16;
export const PARENT = 0;
const NAME = 4;
const NAME_LENGTH = 8;
/** The slot after the last one inside it, or zero if its whole value is needed. */
export const END = 12;

export let slots: usize = 0;
export let slotCount = 0;
/** A hash table of the slots by parent and name, in which zero is a gap. */
let table: usize = 0;
let tableMask: u32 = 0;
/** The tag of an integer that a double cannot hold, or zero if every number is to be left as its digits. */
export let largeTag: u8 = 0;

/** Up to eight bytes of a name, as an integer. */
function headOf(name: usize, length: i32): u64 {
  return load<u64>(name) & (length < 8 ? (u64(1) << u64(8 * length)) - 1 : u64(-1));
}

function hashOf(parent: i32, name: usize, length: i32): u32 {
  const tail = length > 8 ? rotl<u64>(load<u64>(name + length - 8), 29) : 0;
  const mixed = (headOf(name, length) ^ tail) + u64(length + (parent << 8));
  return u32(((mixed ^ (mixed >> 32)) * 0x9e3779b1) >> 24);
}

export function slotNamed(parent: i32, name: usize, length: i32): i32 {
  let hash = hashOf(parent, name, length);
  while (true) {
    const slot = load<i32>(table + 4 * (hash++ & tableMask));
    if (!slot) return -1;
    const at = slots + SLOT_BYTES * slot;
    if (load<i32>(at, NAME_LENGTH) !== length || load<i32>(at, PARENT) !== parent) continue;
    const known = slots + load<usize>(at, NAME);
    let same = 0;
    while (same < length && headOf(known + same, length - same) === headOf(name + same, length - same)) same += 8;
    if (same >= length) return slot;
  }
}

/** Names are counted from `slotsAt`. `tableSize` is a power of two, and more than `count`. */
export function setSlots(slotsAt: usize, count: i32, tableAt: usize, tableSize: i32, large: u8): void {
  slots = slotsAt;
  slotCount = count;
  table = tableAt;
  tableMask = tableSize - 1;
  largeTag = large;
  memory.fill(table, 0, 4 * tableSize);
  for (let slot = 1; slot < count; slot++) {
    const at = slots + SLOT_BYTES * slot;
    let hash = hashOf(load<i32>(at, PARENT), slots + load<usize>(at, NAME), load<i32>(at, NAME_LENGTH));
    while (load<i32>(table + 4 * (hash & tableMask))) hash++;
    store<i32>(table + 4 * (hash & tableMask), slot);
  }
}
