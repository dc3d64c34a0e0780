import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.MD5MD5CRC32FileChecksum;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockManagerTestUtil;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.hdfs.server.namenode.NameNodeRpcServer;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.security.SaslRpcServer.AuthMethod;

/**
 * A real HDFS, for as long as standard input is open. Usage: MiniDfs FOLDER NAMENODES HOST,HOST... [SETTING=VALUE]...
 *
 * <p>There is a datanode for each host name. It prints the first namenode's HTTP port, its RPC port, and the settings that
 * a client needs. Then it answers each line of input, a command, a path and more arguments, with a line of results,
 * through Hadoop's own client. Words have tabs between them, and bytes are in base64.
 */
public class MiniDfs {
  static MiniDFSCluster cluster;
  static DistributedFileSystem hdfs;
  static int active = 0;
  static final List<MiniDFSCluster.DataNodeProperties> stopped = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    Configuration conf = new Configuration();
    conf.setBoolean("dfs.namenode.redundancy.considerLoad", false);
    conf.setInt("dfs.client.failover.sleep.base.millis", 20);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 20);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 10);
    // HttpFS acts for its callers.
    String proxy = "hadoop.proxyuser." + System.getProperty("user.name");
    conf.set(proxy + ".hosts", "127.0.0.1");
    conf.set(proxy + ".groups", "*");
    for (int at = 3; at < args.length; at++) conf.set(args[at].split("=")[0], args[at].split("=", 2)[1]);
    int namenodes = Integer.parseInt(args[1]);
    String[] hosts = args[2].split(",");
    var builder = new MiniDFSCluster.Builder(conf, new File(args[0])).numDataNodes(hosts.length).hosts(hosts);
    if (namenodes > 1) builder.nnTopology(MiniDFSNNTopology.simpleHATopology(namenodes));
    cluster = builder.storagesPerDatanode(1).build();
    if (namenodes > 1) cluster.transitionToActive(active);
    cluster.waitActive();

    Map<String, String> site = siteOf(namenodes);
    Configuration client = new Configuration(conf);
    site.forEach(client::set);
    hdfs = (DistributedFileSystem) FileSystem.newInstance(client);
    out.print(cluster.getNameNode(0).getHttpAddress().getPort() + "\t" + cluster.getNameNodePort(0));
    site.forEach((name, value) -> out.print("\t" + name + "=" + value));
    out.println();

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      try {
        out.println(String.join("\t", answer(line.split("\t", -1))));
      } catch (Exception error) {
        out.println("!" + error.toString().replace('\n', ' '));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static Map<String, String> siteOf(int namenodes) {
    Map<String, String> site = new TreeMap<>();
    site.put("fs.defaultFS", namenodes > 1 ? "hdfs://Mini" : "hdfs://127.0.0.1:" + cluster.getNameNodePort(0));
    if (namenodes == 1) return site;
    site.put("dfs.nameservices", "Mini");
    site.put(
        "dfs.client.failover.proxy.provider.Mini",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    for (int at = 0; at < namenodes; at++) {
      site.merge("dfs.ha.namenodes.Mini", "nn" + at, (ids, id) -> ids + "," + id);
      site.put("dfs.namenode.rpc-address.Mini.nn" + at, "127.0.0.1:" + cluster.getNameNodePort(at));
    }
    return site;
  }

  static List<String> answer(String[] words) throws Exception {
    Path path = new Path(words[1]);
    FSNamesystem namesystem = cluster.getNamesystem(active);
    List<String> results = new ArrayList<>();
    switch (words[0]) {
      case "put" -> {
        try (OutputStream file = hdfs.create(path, true)) {
          file.write(Base64.getDecoder().decode(words[2]));
        }
      }
      // The file is left open, with its bytes flushed to the datanodes.
      case "begin" -> {
        var file = hdfs.exists(path) ? hdfs.append(path) : hdfs.create(path);
        file.write(Base64.getDecoder().decode(words[2]));
        file.hflush();
      }
      case "digest" -> {
        try (var content = hdfs.open(path)) {
          results.add(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(content.readAllBytes())));
        }
      }
      case "checksum" -> results.add(hdfs.getFileChecksum(path).toString());
      // The datanodes are told at once to free the space.
      case "remove" -> {
        hdfs.delete(path, true);
        BlockManagerTestUtil.waitForMarkedDeleteQueueIsEmpty(namesystem.getBlockManager());
        BlockManagerTestUtil.computeAllPendingWork(namesystem.getBlockManager());
        cluster.triggerHeartbeats();
      }
      case "describe" -> {
        var status = hdfs.getFileStatus(path);
        results.addAll(List.of(status.getOwner(), status.getPermission().toString()));
        if (status.isFile()) {
          var sums = ((MD5MD5CRC32FileChecksum) hdfs.getFileChecksum(path)).getChecksumOpt();
          results.add(status.getReplication() + "x" + status.getBlockSize() + " " + sums);
        }
      }
      case "share" -> {
        hdfs.mkdirs(path);
        hdfs.setPermission(path, new FsPermission((short) 0777));
      }
      case "quota" -> {
        hdfs.mkdirs(path);
        hdfs.setQuota(path, Long.MAX_VALUE, Long.parseLong(words[2]));
      }
      case "erasure" -> {
        hdfs.mkdirs(path);
        hdfs.enableErasureCodingPolicy(words[2]);
        hdfs.setErasureCodingPolicy(path, words[2]);
      }
      case "zone" -> {
        KeyProvider keys = namesystem.getProvider();
        keys.createKey(words[2], new KeyProvider.Options(hdfs.getConf()));
        keys.flush();
        hdfs.getClient().setKeyProvider(keys);
        hdfs.mkdirs(path);
        hdfs.createEncryptionZone(path, words[2]);
      }
      // Each block's copies that the namenode takes for sound: the datanode's name, and its file.
      case "replicas" -> {
        for (var block : hdfs.getClient().getLocatedBlocks(words[1], 0, Long.MAX_VALUE).getLocatedBlocks()) {
          List<String> copies = new ArrayList<>();
          for (DatanodeInfo node : block.isCorrupt() ? new DatanodeInfo[0] : block.getLocations()) {
            DataNode running = cluster.getDataNode(node.getIpcPort());
            String file = running == null ? "" : running.getFSDataset().getBlockLocalPathInfo(block.getBlock()).getBlockPath();
            copies.add(node.getXferAddr() + "=" + file);
          }
          results.add(String.join(" ", copies));
        }
      }
      // The datanodes of the block that is being written, in the order of its pipeline.
      case "pipeline" -> {
        var block = namesystem.getFSDirectory().getINode(words[1]).asFile().getLastBlock();
        for (var storage : block.getUnderConstructionFeature().getExpectedStorageLocations())
          results.add(storage.getDatanodeDescriptor().getXferAddr());
      }
      case "datanodes" -> {
        for (DataNode node : cluster.getDataNodes()) results.add(node.getDatanodeId().getXferAddr(true));
      }
      // The namenode is not told, and goes on sending clients there.
      case "kill" -> {
        if (words.length > 2) stopped.add(cluster.stopDataNode(words[2]));
        else stopped.add(cluster.stopDataNode(0));
      }
      case "revive" -> {
        while (!stopped.isEmpty()) cluster.restartDataNode(stopped.remove(0), true);
        for (DataNode node : cluster.getDataNodes()) cluster.waitDatanodeFullyStarted(node, 30_000);
      }
      case "failover" -> {
        cluster.transitionToStandby(active);
        active = (active + 1) % cluster.getNumNameNodes();
        cluster.transitionToActive(active);
      }
      // Logging in would take a KDC. This is all that a client sees of it.
      case "kerberos" -> {
        var methods = Server.class.getDeclaredField("enabledAuthMethods");
        methods.setAccessible(true);
        var server = ((NameNodeRpcServer) cluster.getNameNodeRpc(active)).getClientRpcServer();
        methods.set(server, List.of(AuthMethod.TOKEN, AuthMethod.KERBEROS));
      }
      case "safemode" -> hdfs.setSafeMode(SafeModeAction.valueOf(words[2]), true);
      case "lease" -> cluster.setLeasePeriod(Long.parseLong(words[2]), Long.parseLong(words[2]), active);
      case "tokens" -> namesystem.getBlockManager().getBlockTokenSecretManager().setTokenLifetime(Long.parseLong(words[2]));
      case "restart" -> {
        cluster.getConfiguration(active).set(words[2], words[3]);
        cluster.restartNameNode(active, false);
        if (cluster.getNumNameNodes() > 1) cluster.transitionToActive(active);
      }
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
