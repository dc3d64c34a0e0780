// Prints the settings of Hadoop's site files that an HDFS client needs, or why they cannot be read.
import { messageOf } from "@heddle/base";
import { Configuration, clientSettings } from "@heddle/hadoop/hdfs/site";

try {
  process.stdout.write(JSON.stringify({ settings: clientSettings(Configuration.load()) }));
} catch (error) {
  process.stdout.write(JSON.stringify({ fault: messageOf(error) }));
}
