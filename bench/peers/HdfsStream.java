import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What jobs/hdfs-stream.ts does, through Hadoop's own client. Usage: HdfsStream PASSES read|write PATH MIB */
public class HdfsStream {
  static final int MIB = 1 << 20;
  static final int STRIDE = 4099;

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("dfs.replication", 1);
    // As sites set it. The default is 4 KiB.
    conf.setInt("io.file.buffer.size", 128 * 1024);
    Path path = new Path(args[2]);
    FileSystem files = path.getFileSystem(conf);
    byte[] piece = new byte[MIB];
    for (int at = 0; at < MIB; at++) piece[at] = (byte) ((at * 0x9e3779b1) >>> 24);
    files.exists(path);

    for (int pass = 0; pass < Integer.parseInt(args[0]); pass++) {
      long started = System.nanoTime();
      Object result =
          args[1].equals("read") ? read(files, path, piece) : write(files, new Path(path + "-" + pass), piece, Integer.parseInt(args[3]));
      System.out.printf(Locale.ROOT, "{\"seconds\": %f, \"result\": \"%s\"}%n", (System.nanoTime() - started) / 1e9, result);
    }
  }

  static Path write(FileSystem files, Path path, byte[] piece, int count) throws Exception {
    try (var file = files.create(path, false)) {
      for (int done = 0; done < count; done++) file.write(piece);
    }
    return path;
  }

  /** The sum of a sample of the bytes. */
  static long read(FileSystem files, Path path, byte[] buffer) throws Exception {
    long sum = 0;
    try (var file = files.open(path)) {
      for (int at = 0, length; (length = file.read(buffer)) > 0; at -= length)
        for (; at < length; at += STRIDE) sum += buffer[at] & 255;
    }
    return sum;
  }
}
