import { disk } from "../packages/storage/test/stores/witness.js";
import { writersContract } from "./delta/writers-contract.js";

// The tests of S3 and HDFS play the same on their servers.
writersContract(disk);
