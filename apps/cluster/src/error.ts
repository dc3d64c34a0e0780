/** Something that the `heddle` command, its manager or a worker cannot do. */
export class ClusterError extends Error {
  override readonly name = "ClusterError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
