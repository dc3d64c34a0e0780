import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.http.server.HttpFSServerWebServer;

/** A real HttpFS before an HDFS, for as long as standard input is open. It prints its port. Usage: MiniHttpFs HOST:RPC_PORT */
public class MiniHttpFs {
  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    Path home = Path.of("").toAbsolutePath();
    for (String folder : new String[] {"home", "config", "log", "temp"}) {
      System.setProperty("httpfs." + folder + ".dir", home.toString());
    }
    Path secret = Files.writeString(home.resolve("secret"), UUID.randomUUID().toString());
    write(home.resolve("core-site.xml"), "fs.defaultFS", "hdfs://" + args[0]);
    write(home.resolve("httpfs-site.xml"), "hadoop.http.authentication.signature.secret.file", secret.toString());

    Configuration conf = new Configuration();
    conf.set("httpfs.http.hostname", "127.0.0.1");
    conf.setInt("httpfs.http.port", 0);
    // Only its main method may make one, and that does not tell the port.
    var constructor = HttpFSServerWebServer.class.getDeclaredConstructor(Configuration.class, Configuration.class);
    constructor.setAccessible(true);
    HttpFSServerWebServer server = constructor.newInstance(conf, new Configuration(false));
    server.start();
    out.println(server.getUrl().getPort());
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  static void write(Path file, String name, String value) throws Exception {
    Configuration conf = new Configuration(false);
    conf.set(name, value);
    try (var stream = Files.newOutputStream(file)) {
      conf.writeXml(stream);
    }
  }
}
