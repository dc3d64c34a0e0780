/** What an executor needs to find its driver. It travels as JSON in this environment variable. */
export const TICKET_VARIABLE = "HEDDLE_EXECUTOR_TICKET";
/** The ticket's `token` travels apart, so that a launcher can show the rest. It is the same for all of a pool. */
export const SECRET_VARIABLE = "HEDDLE_EXECUTOR_SECRET";
/** An executor that was started ahead of its request reads these variables from this descriptor, as a line of JSON. */
export const STANDBY_DESCRIPTOR = 3;

export interface Ticket {
  readonly id: string;
  readonly driverUrl: string;
  /** The application's secret, which the driver and every executor's file server ask for. */
  readonly token: string;
  readonly memoryMb: number;
  /** The driver's working directory. */
  readonly directory: string;
  /** The driver's own LC_ALL, as opposed to the one that executors are started with. */
  readonly lcAll?: string;
  readonly isProfiled?: boolean;
  /** A service to load before joining, so that no task is given to an executor which must load it first. */
  readonly service?: { readonly name: string; readonly url: string };
}

export const writeTicket = ({ token, ...rest }: Ticket): Record<string, string> => ({
  [TICKET_VARIABLE]: JSON.stringify(rest),
  [SECRET_VARIABLE]: token,
});

export const readTicket = (env: NodeJS.ProcessEnv): Ticket => ({
  ...JSON.parse(env[TICKET_VARIABLE] ?? ""),
  token: env[SECRET_VARIABLE],
});
