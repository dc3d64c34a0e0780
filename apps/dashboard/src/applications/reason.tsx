import { Anchor } from "@mantine/core";
import { Link } from "wouter";
import type { ApplicationRow } from "../manager/views.js";
import { applicationPath } from "../parts/address.js";
import { serialOf, spelledOut } from "../parts/words.js";

/** Why an application waits or ended. Those that it waits for are named and linked, if the viewer may see them. */
export function Reason({ row: { phase, note, mentioned } }: { row: ApplicationRow }) {
  // An ending may quote the user's error and data, which must stay as they are.
  if (phase !== "waiting" && phase !== "running") return note;
  return spelledOut(note)
    .split(/\b(application_\d+_\d+)\b/)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      const name = mentioned[piece];
      if (name === undefined) return `application ${serialOf(piece)}`;
      return (
        // biome-ignore lint/suspicious/noArrayIndexKey: a sentence may mention one twice
        <Anchor key={index} component={Link} href={applicationPath(piece)} title={piece} inherit underline="always">
          <bdi>{name.trim() || piece}</bdi>
        </Anchor>
      );
    });
}
