import type { InputFormat } from "@heddle/storage";
import { reasonOf } from "@heddle/storage/internal";

type Format = InputFormat<unknown>;

/** The input formats that have been listed and must be closed. Each is, once its datasets are garbage or the context ends. */
export class OpenFormats {
  readonly #users = new Map<Format, number>();
  readonly #finalizer = new FinalizationRegistry<Format>((format) => {
    const left = (this.#users.get(format) ?? 0) - 1;
    if (left > 0) this.#users.set(format, left);
    else void this.#close(format);
  });

  add(format: Format, user: object): void {
    if (!format.close) return;
    this.#users.set(format, (this.#users.get(format) ?? 0) + 1);
    this.#finalizer.register(user, format);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#users.keys()].map((format) => this.#close(format)));
  }

  async #close(format: Format): Promise<void> {
    try {
      if (this.#users.delete(format)) await format.close?.();
    } catch (error) {
      process.stderr.write(`heddle: An input format's close() failed: ${reasonOf(error)}\n`);
    }
  }
}
