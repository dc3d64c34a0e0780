import { HeddleError } from "@heddle/base";

/** What a Java stack trace says, without its classes and frames. */
export const wordsOf = (trace: string): string =>
  (trace.split(/\n\s+at /)[0] ?? "").replace(/^([\w.$]+(Exception|Error): )+/, "").trim();

/** What a server threw. */
export class RemoteException extends HeddleError<"HADOOP_REFUSED"> {
  /** The name of its class, without the package. */
  readonly exception: string;
  readonly reason: string;

  constructor(server: string, className: string, text: string) {
    const exception = className.replace(/^.*[.$]/, "");
    const reason = wordsOf(text) || exception;
    super("HADOOP_REFUSED", `${server} refused: ${reason}`);
    this.exception = exception;
    this.reason = reason;
  }
}

/** Whether a server threw one of these. */
export const isRemote = (error: unknown, ...exceptions: readonly string[]): error is RemoteException =>
  error instanceof RemoteException && exceptions.includes(error.exception);

/** `finding` says where the feature was met, and names it. */
export const unsupported = (finding: string, remedy: string): HeddleError =>
  new HeddleError("HADOOP_UNSUPPORTED", `${finding}, which Heddle does not support. ${remedy}`);

export const misconfigured = (message: string): HeddleError => new HeddleError("HADOOP_MISCONFIGURED", message);
