// A graph is written breadth first. Where an object first appears, only its shell is written: enough to allocate it.
// Its contents follow once those of all earlier objects have. So cycles need no patching and depth needs no stack.

export enum Tag {
  Undefined,
  Null,
  False,
  True,
  Integer,
  Double,
  String,
  BigInt,
  Seen,
  Object,
  Array,
  Instance,
  RegisteredSymbol,
  UniqueSymbol,
  Reference,
  Known,
  // The rest carry code, and appear only in what capture() writes.
  Function,
  Bound,
  Promisified,
  Prototype,
  Member,
  Handle,
  Facility,
  PrivateView,
  Excerpt,
  Weak,
  ZodSchema,
  Mock,
}

/** Added to the number of a built-in class: the instance has added properties, or entries in weak collections. */
export const HAS_EXTRAS = 128;

/** How an object's properties are listed. Higher numbers name a list of keys that was written before. */
export enum Layout {
  Descriptors,
  NewShape,
  FirstShape,
}

export enum Flag {
  Writable = 1,
  Enumerable = 2,
  Configurable = 4,
  Accessor = 8,
}
