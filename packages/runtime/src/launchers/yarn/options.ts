import { type Schema, text } from "../../schema.js";

export interface YarnOptions {
  /** A folder that the nodes can read, for Node and Heddle's code. Default: `HEDDLE_YARN_STAGING`, or `.heddle/yarn` at home. */
  readonly staging?: string;
  /** The file of a Node that suits the nodes, to send in place of this one. Default: `HEDDLE_YARN_NODE`. */
  readonly node?: string;
}

export const schema: Schema<YarnOptions> = {
  staging: {
    read: text,
    variable: "YARN_STAGING",
    flag: ["--yarn-staging <dir>", "a folder that the nodes can read (default: .heddle/yarn in your home, on HDFS)"],
  },
  node: {
    read: text,
    variable: "YARN_NODE",
    flag: ["--yarn-node <file>", "a Node that suits the nodes, to send in place of this one"],
  },
};
