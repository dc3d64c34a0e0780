import type { Findings, Tolerance } from "@heddle/storage/internal";

/** An empty batch that follows all that has been made of a share's first records, on its way to a `memo`. */
export class Mark extends Array<never> {
  /** How many records those are. */
  position = 0;
  isEnd = false;
  /** The share's key, in the mark that comes before its records. */
  share: string | undefined;
  /** What has been set aside since the last mark. */
  readonly setAside: (readonly [Tolerance["ledger"], Findings])[] = [];

  static at(position: number, isEnd = false): Mark {
    return Object.assign(new Mark(), { position, isEnd });
  }
}
