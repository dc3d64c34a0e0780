import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Writes the file plain.txt with each named codec of Hadoop's: as text, and as SequenceFiles. */
public class Codecs {
  public static void main(String[] names) throws Exception {
    var conf = new Configuration();
    var plain = Paths.get("plain.txt");
    var lines = Files.readAllLines(plain);
    for (String name : names) {
      var codec = new CompressionCodecFactory(conf).getCodecByName(name);
      String suffix = codec.getDefaultExtension();
      try (var out = codec.createOutputStream(Files.newOutputStream(Paths.get("at-once" + suffix)))) {
        out.write(Files.readAllBytes(plain));
      }
      try (var out = codec.createOutputStream(Files.newOutputStream(Paths.get("by-line" + suffix)))) {
        for (String line : lines) out.write((line + "\n").getBytes("UTF-8"));
      }
      codec.createOutputStream(Files.newOutputStream(Paths.get("empty" + suffix))).close();
      for (var type : new CompressionType[] {CompressionType.RECORD, CompressionType.BLOCK}) {
        try (var out =
            SequenceFile.createWriter(
                conf,
                Writer.file(new Path(name + "-" + type + ".seq")),
                Writer.keyClass(NullWritable.class),
                Writer.valueClass(Text.class),
                Writer.compression(type, codec))) {
          for (String line : type == CompressionType.RECORD ? lines.subList(0, 100) : lines)
            out.append(NullWritable.get(), new Text(line));
        }
      }
    }
  }
}
