/** An empty batch that stands for a place in a stream. */
export class Mark extends Array<never> {}
