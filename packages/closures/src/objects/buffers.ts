/**
 * A view normally travels as just the bytes it shows. Views that overlap must go on sharing their buffer, which is
 * only known once all have been seen: the graph is then written again.
 */
export class BufferSharing {
  readonly #shared = new Set<ArrayBufferLike>();
  readonly #views = new Map<ArrayBufferLike, ArrayBufferView[]>();

  isShared(view: ArrayBufferView): boolean {
    const { buffer } = view;
    if (this.#shared.has(buffer)) return true;
    // The rest of a pooled Buffer's memory belongs to strangers.
    if (!(buffer instanceof ArrayBuffer) || (Buffer.isBuffer(view) && buffer.byteLength === Buffer.poolSize))
      return false;
    const views = this.#views.get(buffer);
    if (views) views.push(view);
    else this.#views.set(buffer, [view]);
    return false;
  }

  foundOverlaps(): boolean {
    const before = this.#shared.size;
    for (const [buffer, views] of this.#views) {
      let end = 0;
      for (const view of views.sort((a, b) => a.byteOffset - b.byteOffset)) {
        if (view.byteOffset < end) this.#shared.add(buffer);
        end = Math.max(end, view.byteOffset + view.byteLength);
      }
    }
    this.forgetViews();
    return this.#shared.size > before;
  }

  forgetViews(): void {
    this.#views.clear();
  }
}
