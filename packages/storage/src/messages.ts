import { type HeddleError, hasCode, messageOf, oneLine } from "@heddle/base";

/** What was thrown, on one short line. Of several failed connections to one host, the first. */
export const reasonOf = (error: unknown): string =>
  oneLine(
    messageOf(error instanceof AggregateError ? error.errors[0] : error)
      .slice(0, 600)
      .replace(/\s*\n\s*/g, " "),
  );

export const warn = (message: string): void => void process.stderr.write(`heddle: ${oneLine(message)}\n`);

/** Marks an error whose cause is a missing local path, which another machine may have. A job's driver adds the remedy. */
export const withUnseen = (error: HeddleError, path: string): HeddleError =>
  hasCode(error.cause, "ENOENT", "ENOTDIR") ? Object.assign(error, { unseenPath: path }) : error;
