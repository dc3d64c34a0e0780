// What the server or the network has said, as one of Heddle's errors.
import { HeddleError, oneLine } from "@heddle/base";
import pg from "pg";
import { reasonOf } from "../../../messages.js";
import type { Server } from "./server.js";

/** What a connection is for. */
export interface Errand {
  readonly server: Server;
  /** Such as `read the table orders`. */
  readonly purpose: string;
  readonly isSave?: boolean;
  readonly signal?: AbortSignal;
}

/** The classes of SQLSTATE that tell of the server's state, and not of what it was asked. */
const PASSING = /^(?:080|40|53|55P03|57|58|XX)/;
const MOST_DETAIL = 400;

const ADVICE: Readonly<Record<string, string>> = {
  TABLE_NOT_FOUND: "Check its schema, and the case of its letters.",
  LOGIN_REFUSED: "Check the URL's user, password and database.",
  42601: "A query must be one SELECT, VALUES or TABLE statement, with or without WITH.",
  57014: "A URL can lift the server's timeout, with options=-c%20statement_timeout%3D0.",
  53300: "Lower maxConnections, or raise the server's limit.",
};

/** The SQLSTATE of an error that the server sent. */
export function stateOf(error: unknown): string | undefined {
  const cause = error instanceof HeddleError ? error.cause : error;
  return cause instanceof pg.DatabaseError ? cause.code : undefined;
}

function codeOf(state: string, { isSave }: Errand): string {
  if (PASSING.test(state)) return "DATABASE_FAILED";
  if (/^(?:28|3D)/.test(state)) return "LOGIN_REFUSED";
  if (state === "42P01" || state === "3F000") return "TABLE_NOT_FOUND";
  if (state === "42703") return "COLUMN_NOT_FOUND";
  return isSave && /^2[23]/.test(state) ? "UNWRITABLE_VALUE" : "QUERY_REFUSED";
}

export const refusal = (code: string, { server, purpose }: Errand, problem: string, cause?: unknown): HeddleError =>
  new HeddleError(code, `Cannot ${purpose} in ${server.name}: ${problem}`, cause === undefined ? {} : { cause });

export function failure(cause: unknown, errand: Errand): HeddleError {
  if (cause instanceof pg.DatabaseError) {
    const { code: state = "08000", message, detail, hint, where } = cause;
    const code = codeOf(state, errand);
    const said = [message, detail, hint, where].flatMap(
      (text) => text?.slice(0, MOST_DETAIL).replace(/\.?$/, ".") ?? [],
    );
    return refusal(code, errand, oneLine([...said, ADVICE[state] ?? ADVICE[code] ?? []].flat().join(" ")), cause);
  }
  const reason = reasonOf(cause);
  if (/client password must be/.test(reason))
    return refusal("LOGIN_REFUSED", errand, "it asks for a password. Put one in the URL, or in PGPASSWORD.");
  const advice = "Check that the server is up, that this machine can reach it, and the URL's sslmode.";
  return refusal("DATABASE_FAILED", errand, `${reason}. ${advice}`, cause);
}
