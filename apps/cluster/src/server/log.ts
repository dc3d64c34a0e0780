import { pino } from "pino";

/** At a terminal, a record is only its sentence. */
const forPeople = { write: (line: string) => void process.stderr.write(`heddle: ${JSON.parse(line).msg}\n`) };

/** The manager's log: a line of JSON for each event, on standard error. Give it no token, header or request's body. */
export const log = pino(
  {
    level: "warn",
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  process.stderr.isTTY ? forPeople : process.stderr,
);
