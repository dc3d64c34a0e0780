import type { CallContext } from "@heddle/transport";

/** Where an executor's scratch files can be read. */
export interface ExecutorAddress {
  readonly id: string;
  readonly url: string;
  readonly host: string;
  readonly scratch: string;
}

export interface FileRange {
  /** A name in the scratch folder, without any directory. */
  readonly file: string;
  readonly start: number;
  readonly length: number;
}

/** What a service can use of the executor that it runs in. */
export interface ExecutorContext {
  readonly id: string;
  readonly memoryBytes: number;
  /** A folder of this executor's own. It is deleted when the executor ends, however that happens. */
  readonly scratch: string;
  address(): Promise<ExecutorAddress>;
  /** Reads from any executor's scratch folder, this one's included. Fails with a `FetchError`. */
  read(from: ExecutorAddress, range: FileRange): Promise<Buffer>;
  /** Puts a question, which is cloneable data, to what the driver gave `Executor.answer`. */
  ask(question: unknown, signal?: AbortSignal): Promise<unknown>;
}

/** Operations that the driver can call. Inputs and results are cloneable data. */
export type Service<Self> = { readonly [Name in keyof Self]: (input: never, call: CallContext) => unknown };

export interface ServiceModule {
  createService(context: ExecutorContext): object;
}

/** Names a service to executors. One that does not know `name` imports the `ServiceModule` at `url`. */
export interface ServiceReference<S extends Service<S>> {
  readonly name: string;
  readonly url: URL;
  /** Never set: it carries the service's type to `Executor.call`. */
  readonly type?: S;
}
