import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;

/**
 * A real HDFS of two datanodes, for as long as standard input is open. Usage: MiniDfs FOLDER REPLICAS
 *
 * <p>It prints its HTTP port and its RPC port. Then it answers each line of input, a command and its arguments between tabs, with a line
 * of results between tabs, through Hadoop's own client. Bytes are in base64.
 */
public class MiniDfs {
  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Configuration conf = new Configuration();
    conf.setInt("dfs.blocksize", 1 << 20);
    conf.setInt("dfs.replication", Integer.parseInt(args[1]));
    conf.setInt("dfs.ls.limit", 5);
    conf.setBoolean("dfs.namenode.redundancy.considerLoad", false);
    // HttpFS acts for its callers.
    String proxy = "hadoop.proxyuser." + System.getProperty("user.name");
    conf.set(proxy + ".hosts", "127.0.0.1");
    conf.set(proxy + ".groups", "*");
    MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(conf, new File(args[0]))
            .numDataNodes(2)
            .hosts(new String[] {"localhost", "127.0.0.1"})
            .build();
    cluster.waitActive();
    out.println(cluster.getNameNode().getHttpAddress().getPort() + " " + cluster.getNameNodePort());

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      try {
        out.println(String.join("\t", answer(cluster, line.split("\t", -1))));
      } catch (Exception error) {
        out.println("!" + error.toString().replace('\n', ' '));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static List<String> answer(MiniDFSCluster cluster, String[] words) throws Exception {
    DistributedFileSystem hdfs = cluster.getFileSystem();
    Path path = new Path(words[1]);
    List<String> results = new ArrayList<>();
    switch (words[0]) {
      case "put" -> {
        try (OutputStream file = hdfs.create(path, true)) {
          file.write(Base64.getDecoder().decode(words[2]));
        }
      }
      case "quota" -> {
        hdfs.mkdirs(path);
        hdfs.setQuota(path, Long.MAX_VALUE, Long.parseLong(words[2]));
      }
      // The namenode is not told, and goes on sending clients there.
      case "kill" -> cluster.stopDataNode(0);
      case "tree" -> {
        for (var files = hdfs.listFiles(path, true); files.hasNext(); ) {
          Path file = files.next().getPath();
          results.add(file.toUri().getPath());
          try (var content = hdfs.open(file)) {
            results.add(Base64.getEncoder().encodeToString(content.readAllBytes()));
          }
        }
      }
      case "hosts" -> {
        for (BlockLocation block : hdfs.getFileBlockLocations(path, 0, Long.MAX_VALUE)) results.add(block.getHosts()[0]);
      }
      case "pairs" -> {
        JobConf job = new JobConf(hdfs.getConf());
        SequenceFileInputFormat.setInputPaths(job, path);
        var format = new SequenceFileInputFormat<Object, Object>();
        for (var split : format.getSplits(job, 4)) {
          try (var reader = format.getRecordReader(split, job, Reporter.NULL)) {
            Object key = reader.createKey();
            Object value = reader.createValue();
            while (reader.next(key, value)) results.add(key + "=" + value);
          }
        }
      }
      default -> throw new IllegalArgumentException(words[0]);
    }
    return results;
  }
}
