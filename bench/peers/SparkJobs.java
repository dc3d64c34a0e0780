import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The benchmark's jobs in Spark's RDD API. Usage: SparkJobs REPEATS JOB INPUT OUTPUT */
public final class SparkJobs {
  public static void main(String[] args) throws Exception {
    int repeats = Integer.parseInt(args[0]);
    String job = args[1];
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName(job))) {
      // As for Heddle, a trivial action keeps start-up out of the job's time.
      if (!job.equals("tiny")) range(spark, 2, 2).count();
      for (int i = 0; i < repeats; i++) {
        long started = System.nanoTime();
        Object result = run(spark, job, args[2], args[3] + "-" + i);
        double seconds = (System.nanoTime() - started) / 1e9;
        System.out.write(new ObjectMapper().writeValueAsBytes(Map.of("seconds", seconds, "result", result)));
        System.out.println();
      }
    }
  }

  private static Object run(JavaSparkContext spark, String job, String input, String output) {
    return switch (job) {
      case "word-count" -> wordCount(spark.textFile(input));
      case "csv-sum" -> csvSum(spark.textFile(input));
      case "json-join" -> jsonJoin(spark.textFile(input), spark.textFile(Path.of(input).resolveSibling("users.jsonl").toString()));
      case "sort" -> sort(spark.textFile(input), output);
      case "tiny" -> range(spark, 100, 2).map(n -> n * n).reduce(Integer::sum);
      case "empty-tasks" -> range(spark, 10_000, 10_000).count();
      default -> throw new IllegalArgumentException("No job is called " + job);
    };
  }

  private static Object wordCount(JavaRDD<String> lines) {
    return topTen(
        lines
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1L))
            .reduceByKey(Long::sum));
  }

  private static Object csvSum(JavaRDD<String> lines) {
    return topTen(
        lines
            .mapPartitionsWithIndex(SparkJobs::usersAndAmounts, false)
            .mapToPair(row -> new Tuple2<>(row[0], Long.parseLong(row[1])))
            .reduceByKey(Long::sum));
  }

  /** Parses lazily, with one parser for the partition, and makes strings of the two needed columns only. */
  private static Iterator<String[]> usersAndAmounts(int partition, Iterator<String> lines) {
    if (partition == 0) lines.next(); // the header
    CsvParserSettings settings = new CsvParserSettings();
    settings.selectIndexes(0, 2);
    CsvParser parser = new CsvParser(settings);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return lines.hasNext();
      }

      @Override
      public String[] next() {
        return parser.parseLine(lines.next());
      }
    };
  }

  /** Jackson binds the fields that the job needs, and skips the others. */
  public static final class Event {
    public String type;
    public String user_id;
    public long amount;
  }

  public static final class User {
    public String id;
    public String city;
  }

  private static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private static final ObjectReader EVENTS = JSON.readerFor(Event.class);
  private static final ObjectReader USERS = JSON.readerFor(User.class);

  private static Object jsonJoin(JavaRDD<String> events, JavaRDD<String> users) {
    var cities = users.map(line -> USERS.<User>readValue(line)).mapToPair(user -> new Tuple2<>(user.id, user.city));
    return topTen(
        events
            .map(line -> EVENTS.<Event>readValue(line))
            .filter(event -> event.type.equals("purchase"))
            .mapToPair(event -> new Tuple2<>(event.user_id, event.amount))
            .join(cities)
            .mapToPair(pair -> new Tuple2<>(pair._2()._2(), pair._2()._1()))
            .reduceByKey(Long::sum));
  }

  private static Object sort(JavaRDD<String> lines, String output) {
    lines.sortBy(line -> line.substring(0, 10), true, lines.getNumPartitions()).saveAsTextFile(output);
    return output;
  }

  private static Object topTen(JavaPairRDD<String, Long> totals) {
    var byValue = (Comparator<Tuple2<String, Long>> & Serializable) (a, b) -> Long.compare(a._2(), b._2());
    return totals.top(10, byValue).stream().map(pair -> List.of(pair._1(), pair._2())).toList();
  }

  private static JavaRDD<Integer> range(JavaSparkContext spark, int end, int partitions) {
    return spark.parallelize(IntStream.range(0, end).boxed().toList(), partitions);
  }
}
