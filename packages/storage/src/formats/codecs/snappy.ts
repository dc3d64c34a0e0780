import * as library from "compress-utils/snappy/decompress";
import type { Decoder } from "./decoder.js";
import { hadoopBlocks } from "./hadoop-blocks.js";

export const { preload } = library;

export const decode: Decoder = (input) => hadoopBlocks(input, library);
