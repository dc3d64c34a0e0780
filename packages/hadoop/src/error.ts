import { HeddleError } from "@heddle/base";

/** What a server threw. Its text is a stack trace, of which the message keeps the words. */
export class RemoteException extends HeddleError<"HADOOP_REFUSED"> {
  /** The name of its class, without the package. */
  readonly exception: string;
  readonly reason: string;

  constructor(server: string, className: string, text: string) {
    const exception = className.replace(/^.*[.$]/, "");
    const [words = ""] = text.split(/\n\s+at /);
    const reason = words.replace(/^([\w.$]+(Exception|Error): )+/, "").trim() || exception;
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
